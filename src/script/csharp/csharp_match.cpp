#include "script/csharp/csharp_match.h"

#include "script/csharp/room_requests.h"

namespace parlor::script::csharp {

Verdict CSharpMatch::check(Seat seat, Node command, const Seating& seating) const {
  return decode<Verdict>(match_.call(Operation::check, answerer_for(seating), seat, command).node());
}

void CSharpMatch::apply(Seat seat, Node command, Step& step) {
  match_.call(Operation::apply, answerer_for(step), seat, command);
}

void CSharpMatch::on_timer(TimerId id, Step& step) { match_.call(Operation::on_timer, answerer_for(step), id); }

void CSharpMatch::on_seat(Seat seat, SeatChange change, Step& step) {
  match_.call(Operation::on_seat, answerer_for(step), seat, static_cast<int>(change));
}

Data CSharpMatch::view(Viewer viewer, const Seating& seating) const {
  return match_.call(Operation::view, answerer_for(seating), viewer);
}

void CSharpMatch::views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const {
  std::optional<Data> previous;
  for (const Viewer viewer : viewers) {
    bool is_repeat = previous.has_value();
    if (!previous || !outline_.has_one_view) {
      Data current = view(viewer, seating);
      is_repeat = previous == current;
      previous = std::move(current);
    }
    sink(previous->node(), is_repeat);
  }
}

Data CSharpMatch::save() const { return encode(Saved{seats_, match_.call(Operation::save, {})}); }

bool CSharpMatch::awaits(Seat seat, const Seating& seating) const {
  return match_.call(Operation::awaits, answerer_for(seating), seat).node().boolean();
}

bool CSharpMatch::on_clock(Seat seat, Step& step) {
  if (outline_.has_on_clock) match_.call(Operation::on_clock, answerer_for(step), seat);
  return outline_.has_on_clock;
}

void CSharpMatch::steer(Seat seat, Node control, Step& step) {
  match_.call(Operation::steer, answerer_for(step), seat, control);
}

void CSharpMatch::tick(Step& step) { match_.call(Operation::tick, answerer_for(step)); }

void CSharpMatch::on_resume(Step& step) { match_.call(Operation::on_resume, answerer_for(step)); }

void CSharpMatch::enter(Seat seat, const std::string& name, Node character, Step& step) {
  match_.call(Operation::enter, answerer_for(step), seat, name, character);
}

Data CSharpMatch::character(Seat seat) const { return match_.call(Operation::character, {}, seat); }

void CSharpMatch::show(UntypedScene& scene) const { match_.call(Operation::show, answerer_for(scene, seats_)); }

void CSharpMatch::run_frame(const InputFrame& frame, Step& step) {
  try {
    match_.call(Operation::run_frame, answerer_for(step), frame);
  } catch (const std::runtime_error& error) {
    const auto seat = decode<std::optional<Seat>>(match_.call(Operation::applying_seat, {}).node());
    if (seat) throw SteerFailed(*seat, error);
    throw;
  }
}

std::string CSharpMatch::frame_snapshot() const { return std::string(match_.call(Operation::save, {}).node().bytes()); }

}  // namespace parlor::script::csharp

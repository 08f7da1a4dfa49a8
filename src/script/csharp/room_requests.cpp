#include "script/csharp/room_requests.h"

#include <fmt/format.h>

namespace parlor::script::csharp {
namespace {

Seat checked_seat(std::int64_t seat, int seats) {
  if (seat >= 0 && seat < seats) return static_cast<Seat>(seat);
  throw std::out_of_range(fmt::format("there is no seat {}; this room has the seats 0 to {}", seat, seats - 1));
}

Seat next_seat(Cursor& arguments, const Seating& seating) {
  return checked_seat(arguments.next().integer(), seating.seats());
}

void answer_with_random(Random& random, Request request, Writer& answer) {
  if (request != Request::random) throw std::logic_error("this method cannot use the room");
  answer.unsigned_integer(random.next());
}

void answer_with_seating(const Seating& seating, Request request, Cursor arguments, Writer& answer) {
  if (request == Request::seats) {
    answer.integer(seating.seats());
  } else if (request == Request::player) {
    detail::write(answer, seating.player(next_seat(arguments, seating)));
  } else if (request == Request::seat_data) {
    answer.value(seating.player(next_seat(arguments, seating)).value_or(SeatedPlayer()).data.node());
  } else {
    throw std::logic_error("this method may only ask who is seated");
  }
}

void emit_event(Step& step, Audience audience, Cursor arguments) {
  const std::string_view name = arguments.next().text();
  step.emit_data(audience, name, Data(arguments.next()));
}

void finish_match(Step& step, Node given) {
  auto result = decode<Result>(given);
  for (const Seat winner : result.winners) checked_seat(winner, step.seats());
  step.finish(std::move(result));
}

void answer_with_step(Step& step, Request request, Cursor arguments, Writer& answer) {
  switch (request) {
    case Request::random: answer_with_random(step.random(), request, answer); break;
    case Request::first_seat: answer.integer(step.first_seat()); break;
    case Request::now: answer.integer(step.now()); break;
    case Request::tick: answer.integer(step.tick()); break;
    case Request::frame_seed: answer.integer(step.frame_seed()); break;
    case Request::lag: answer.integer(step.lag(next_seat(arguments, step))); break;
    case Request::set_timer: {
      const auto id = decode<TimerId>(arguments.next());
      step.set_timer(id, arguments.next().integer());
      break;
    }
    case Request::cancel_timer: step.cancel_timer(decode<TimerId>(arguments.next())); break;
    case Request::restart_clock: step.restart_clock(next_seat(arguments, step)); break;
    case Request::set_data: {
      const Seat seat = next_seat(arguments, step);
      step.set_encoded_data(seat, Data(arguments.next()));
      break;
    }
    case Request::set_property: {
      const std::string_view name = arguments.next().text();
      step.set_encoded_property(name, Data(arguments.next()));
      break;
    }
    case Request::emit: emit_event(step, Audience::all(), arguments); break;
    case Request::emit_to: {
      const Audience audience = Audience::only(next_seat(arguments, step));
      emit_event(step, audience, arguments);
      break;
    }
    case Request::emit_except: {
      const Audience audience = Audience::all_but(next_seat(arguments, step));
      emit_event(step, audience, arguments);
      break;
    }
    case Request::finish: finish_match(step, arguments.next()); break;
    case Request::unrate: step.unrate(); break;
    default: answer_with_seating(step, request, arguments, answer);
  }
}

}  // namespace

Answerer answerer_for(Random& random) {
  return [&random](Request request, Cursor, Writer& answer) { answer_with_random(random, request, answer); };
}

Answerer answerer_for(BotTurn& turn) {
  return [&turn](Request request, Cursor, Writer& answer) {
    if (request == Request::out_of_time) {
      answer.boolean(turn.out_of_time());
    } else {
      answer_with_random(turn.random, request, answer);
    }
  };
}

Answerer answerer_for(const Seating& seating) {
  return [&seating](Request request, Cursor arguments, Writer& answer) {
    answer_with_seating(seating, request, arguments, answer);
  };
}

Answerer answerer_for(Step& step) {
  return [&step](Request request, Cursor arguments, Writer& answer) {
    answer_with_step(step, request, arguments, answer);
  };
}

Answerer answerer_for(UntypedScene& scene, int seats) {
  return [&scene, seats](Request request, Cursor entries, Writer&) {
    if (request != Request::scene) throw std::logic_error("this method cannot use the room");
    while (entries) {
      Cursor parts = entries.next().items();
      const std::int64_t id_or_seat = parts.next().integer();
      const auto point = decode<Vec>(parts.next());
      if (parts) {
        scene.show(static_cast<EntityId>(id_or_seat), point, parts.next());
      } else {
        scene.look(checked_seat(id_or_seat, seats), point);
      }
    }
  };
}

}  // namespace parlor::script::csharp

#include "cli/loadtest/player.h"

#include <fmt/core.h>

#include <cmath>

#include "base/patch.h"
#include "base/text.h"
#include "replication/view.h"

namespace parlor::loadtest {
namespace {

constexpr Millis control_hold_ms = 100;  // The server's bots hold their controls for as long.
constexpr Millis ample_turn_ms = 3'600'000;

/// Returns whether a command was refused by the server, and not by the game's rules.
bool is_error(const Refusal& refusal) {
  constexpr std::array codes{"unavailable", "game_error", "throttled", "not_in_room", "not_seated"};
  return std::ranges::count(codes, refusal.code) > 0;
}

Node field_of(Node map, std::string_view key) {
  const std::optional<Node> value = map.find(key);
  if (!value) throw BadValue(fmt::format("{} is missing", key));
  return *value;
}

}  // namespace

Player::Player(const TestContext& context, std::shared_ptr<RoomGroup> group, Random random)
    : context_(context),
      group_(std::move(group)),
      random_(random),
      name_("load " + random_text(random_, 9)),
      client_(context.dialer, context.client_version, std::bind_front(&Player::take_push, this),
              std::bind_front(&Player::end, this)) {
  call_or_end("auth.guest", args("name", name_), [this](Node) {
    if (context_.strategy.info().is_world()) {
      enter_world();
    } else {
      enter_room();
    }
  });
}

/// Makes a call, and ends the player if it is refused.
void Player::call_or_end(std::string_view route, const Data& arguments, OnResult then) {
  if (leaving_) return;
  client_.call(route, arguments, [this, then = std::move(then)](const Verdict& refusal, Node result) {
    if (refusal) {
      end(refusal);
    } else {
      then(result);
    }
  });
}

void Player::enter_world() {
  const Strategy& strategy = context_.strategy;
  call_or_end("character.create", args("game", strategy.info().name, "name", name_, "options", strategy.options()),
              [](Node) {});
  call_or_end("world.enter", args("game", strategy.info().name, "character", name_), [this](Node) { sit(); });
}

void Player::enter_room() {
  if (leaving_) return;
  const Strategy& strategy = context_.strategy;
  if (group_->room)
    return call_or_end("room.join", args("room", group_->room, "args", strategy.entry_args()), [this](Node) { sit(); });
  if (std::exchange(group_->has_host, true)) return group_->waiting.push_back([this] { enter_room(); });
  is_host_ = true;

  // Only the clocks of a view show whose turn it is in every game, so a room with turns gets a clock.
  std::optional<Millis> turn_ms;
  if (strategy.rules().has_turns() && strategy.info().turn_ms == 0) turn_ms = ample_turn_ms;
  call_or_end("room.create",
              args("game", strategy.info().name, "options", strategy.options(), "turn_ms", turn_ms, "listed", false,
                   "args", strategy.entry_args()),
              [this](Node entry) {
                group_->room = field_of(entry, "room").text();
                wake_group();
                sit();
              });
}

void Player::wake_group() {
  for (const net::Loop::Task& enter : std::exchange(group_->waiting, {})) enter();
}

void Player::sit() {
  if (leaving_) return;
  seated_ = true;
  ++context_.stats.seated;
  context_.stats.time(Measure::join, Clock::now() - arrived_);
  next_action_at_ =
      static_cast<double>(context_.dialer.now()) + context_.action_interval_ms * random_.below(1000) / 1000;
  schedule_action();
}

void Player::take_push(std::string_view topic, Node data) {
  if (leaving_) return;
  if (topic == "tick") return take_tick(data);
  if (topic == "relay") return take_signal(data);
  if (topic == "patch") return take_view(apply_patch(view_.node(), data));
  if (topic == "view") return take_view(ticks_.take_view(data));
  if (topic == "error") return context_.stats.failed(decode<Refusal>(data));
  if (topic == "left") end(Refusal{std::string(field_of(data, "reason").text()), "the player was put out of its room"});
}

void Player::take_view(Data view) {
  const bool was_playing = playing();
  view_ = std::move(view);
  if (playing()) return;
  last_tick_.reset();
  if (was_playing && seat() == 0 && context_.stats.measuring) ++context_.stats.matches;
  const std::int64_t match = shown("match").integer();
  if (std::exchange(ready_after_match_, match) != match) call_or_end("room.ready", args(), [](Node) {});
  if (is_host_ && !context_.strategy.info().drop_in) start_if_ready(match);
}

/// A room with free seats waits for its owner to start the match.
void Player::start_if_ready(std::int64_t match) {
  const auto seats = decode<std::vector<std::optional<replication::SeatView>>>(shown("seats"));
  const auto ready = std::ranges::count_if(seats, [](const auto& seat) { return seat && seat->ready; });
  if (ready < context_.strategy.seats() || ready == std::ssize(seats)) return;
  if (std::exchange(started_after_match_, match) == match) return;
  client_.call("room.start", args(), [this](const Verdict& refusal, Node) {
    // When the test ends, the others may have left before this call arrives.
    if (refusal && !leaving_) end(refusal);
  });
}

/// Each tick is answered by a control, because a real client also steps when a tick arrives.
void Player::take_tick(Node push) {
  const Clock::time_point now = Clock::now();
  if (const auto last = std::exchange(last_tick_, now)) context_.stats.time(Measure::tick_gap, now - *last);
  view_ = ticks_.after_tick(view_.node(), push);
  if (context_.dialer.now() >= control_until_) {
    control_ = context_.strategy.control(Data(shown("view")), seat(), random_);
    control_until_ = context_.dialer.now() + control_hold_ms;
  }
  client_.notify("room.control", encode(std::array{encode(++controls_sent_), Data(shown("tick")), control_}));
}

void Player::take_signal(Node push) {
  Cursor parts = push.items();
  parts.next();
  const Node data = parts.next();
  // A world may have other people in it.
  const std::optional<Node> sent = data.kind() == Kind::map ? data.find(context_.stamp_key) : std::nullopt;
  if (sent) context_.stats.time(Measure::signal, Clock::now().time_since_epoch() - Clock::duration(sent->integer()));
}

void Player::schedule_action() {
  const auto now = static_cast<double>(context_.dialer.now());
  next_action_at_ = std::max(next_action_at_, now);
  action_timer_.start(context_.dialer, static_cast<Millis>(std::ceil(next_action_at_ - now)));
}

void Player::act() {
  next_action_at_ += context_.action_interval_ms;
  schedule_action();
  if (!playing()) return;
  if (context_.strategy.info().signals)
    client_.notify("room.send", args(context_.stamp_key, Clock::now().time_since_epoch().count()));
  if (may_command()) send_command();
}

bool Player::may_command() const {
  if (commanding_ || !context_.strategy.schema().command) return false;
  if (!context_.strategy.rules().has_turns()) return true;
  const auto clocks = decode<std::vector<std::optional<Millis>>>(shown("clocks"));
  return seat() < std::ssize(clocks) && clocks[seat()];
}

void Player::send_command() {
  const Data command = context_.strategy.command(Data(shown("view")), seat(), random_);
  const Data with_moment = apply_patch(command.node(), args("at", std::array{Data(shown("at"))}).node());
  commanding_ = true;
  client_.call("room.act", with_moment, [this, sent = Clock::now()](const Verdict& refusal, Node) {
    commanding_ = false;
    if (refusal && is_error(*refusal)) return context_.stats.failed(*refusal);
    if (refusal) context_.stats.refused(*refusal);
    context_.stats.time(refusal ? Measure::refusal : Measure::command, Clock::now() - sent);
  });
}

/// Calls run in order, so these undo whatever is still under way. They are refused if there is nothing to undo.
void Player::leave() {
  if (std::exchange(leaving_, true)) return;
  action_timer_.stop();
  const Client::OnReply done = [this](const Verdict&, Node) { end({}); };
  const Info& info = context_.strategy.info();
  if (!info.is_world()) return client_.call("room.leave", args(), done);
  client_.call("room.leave", args(), [](const Verdict&, Node) {});
  client_.call("character.delete", args("game", info.name, "name", name_), done);
}

void Player::end(const Verdict& error) {
  leaving_ = true;
  client_.hang_up();
  action_timer_.stop();
  if (std::exchange(seated_, false)) --context_.stats.seated;
  context_.on_gone(error);
  if (is_host_ && !group_->room) {
    group_->has_host = false;
    wake_group();
  }
}

Node Player::shown(std::string_view key) const { return field_of(view_.node(), key); }
Seat Player::seat() const { return decode<std::uint16_t>(shown("seat")); }
bool Player::playing() const { return view_ != Data() && shown("phase").text() == "playing"; }

}  // namespace parlor::loadtest

#include "cli/loadtest/player.h"

#include <fmt/core.h>

#include <cmath>

#include "base/patch.h"
#include "base/text.h"
#include "replication/view.h"

namespace parlor::loadtest {
namespace {

constexpr Millis control_hold_ms = 100;  // as long as the server's bots hold theirs
constexpr Millis ample_turn_ms = 3'600'000;

/// The refusals of a command that are not the game's doing.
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

Player::Player(const Grounds& grounds, std::shared_ptr<Party> party, Random random)
    : grounds_(grounds),
      party_(std::move(party)),
      random_(random),
      name_("load " + random_text(random_, 9)),
      client_(grounds.dialer, std::bind_front(&Player::take_push, this), std::bind_front(&Player::end, this)) {
  must("auth.guest", args("name", name_),
       [this](Node) { grounds_.playbook.info().is_world() ? enter_world() : enter_room(); });
}

/// A call without which it cannot go on.
void Player::must(std::string_view route, const Data& arguments, OnResult then) {
  if (leaving_) return;
  client_.call(route, arguments, [this, then = std::move(then)](const Verdict& refusal, Node result) {
    refusal ? end(refusal) : then(result);
  });
}

void Player::enter_world() {
  const Playbook& playbook = grounds_.playbook;
  must("character.create", args("game", playbook.info().name, "name", name_, "options", playbook.options()),
       [](Node) {});
  must("world.enter", args("game", playbook.info().name, "character", name_), [this](Node) { sit(); });
}

void Player::enter_room() {
  if (party_->room) return must("room.join", args("room", party_->room), [this](Node) { sit(); });
  if (std::exchange(party_->has_host, true)) return party_->waiting.push_back([this] { enter_room(); });

  // Only the clocks of a view say whose turn it is in any game, so a room with turns gets one.
  const Playbook& playbook = grounds_.playbook;
  std::optional<Millis> turn_ms;
  if (playbook.rules().has_turns() && playbook.info().turn_ms == 0) turn_ms = ample_turn_ms;
  must("room.create",
       args("game", playbook.info().name, "options", playbook.options(), "turn_ms", turn_ms, "listed", false),
       [this](Node entry) {
         party_->room = field_of(entry, "room").text();
         for (const net::Loop::Task& join : std::exchange(party_->waiting, {})) join();
         sit();
       });
}

void Player::sit() {
  if (leaving_) return;
  seated_ = true;
  ++grounds_.tally.seated;
  grounds_.tally.time(Measure::join, Clock::now() - arrived_);
  next_beat_ = static_cast<double>(grounds_.dialer.now()) + grounds_.beat_ms * random_.below(1000) / 1000;
  await_beat();
}

void Player::take_push(std::string_view topic, Node data) {
  if (leaving_) return;
  if (topic == "tick") return take_tick(data);
  if (topic == "relay") return take_signal(data);
  if (topic == "patch") return take_view(apply_patch(view_.node(), data));
  if (topic == "view") return take_view(Data(data));
  if (topic == "error") return grounds_.tally.failed(decode<Refusal>(data));
  if (topic == "left") end(Refusal{std::string(field_of(data, "reason").text()), "the player was put out of its room"});
}

void Player::take_view(Data view) {
  const bool was_playing = playing();
  view_ = std::move(view);
  if (playing()) return;
  last_tick_.reset();
  if (was_playing && seat() == 0 && grounds_.tally.measuring) ++grounds_.tally.matches;
  const std::int64_t match = shown("match").integer();
  if (std::exchange(ready_after_match_, match) != match) must("room.ready", args(), [](Node) {});
}

/// Each tick is answered by a control, as a client's steps follow the ticks that come.
void Player::take_tick(Node push) {
  const Clock::time_point now = Clock::now();
  if (const auto last = std::exchange(last_tick_, now)) grounds_.tally.time(Measure::tick_gap, now - *last);
  view_ = replication::after_tick(view_.node(), push);
  if (grounds_.dialer.now() >= control_until_) {
    control_ = grounds_.playbook.control(Data(shown("view")), seat(), random_);
    control_until_ = grounds_.dialer.now() + control_hold_ms;
  }
  client_.notify("room.control", encode(std::array{encode(++controls_sent_), Data(shown("tick")), control_}));
}

void Player::take_signal(Node push) {
  Cursor parts = push.items();
  parts.next();
  const Node data = parts.next();
  // A world may have other people in it.
  const std::optional<Node> sent = data.kind() == Kind::map ? data.find(grounds_.stamp_key) : std::nullopt;
  if (sent) grounds_.tally.time(Measure::signal, Clock::now().time_since_epoch() - Clock::duration(sent->integer()));
}

void Player::await_beat() {
  const auto now = static_cast<double>(grounds_.dialer.now());
  next_beat_ = std::max(next_beat_, now);
  beat_timer_.start(grounds_.dialer, static_cast<Millis>(std::ceil(next_beat_ - now)));
}

void Player::beat() {
  next_beat_ += grounds_.beat_ms;
  await_beat();
  if (!playing()) return;
  if (grounds_.playbook.info().signals)
    client_.notify("room.send", args(grounds_.stamp_key, Clock::now().time_since_epoch().count()));
  if (may_command()) send_command();
}

bool Player::may_command() const {
  if (commanding_ || !grounds_.playbook.schema().command) return false;
  if (!grounds_.playbook.rules().has_turns()) return true;
  const auto clocks = decode<std::vector<std::optional<Millis>>>(shown("clocks"));
  return seat() < std::ssize(clocks) && clocks[seat()];
}

void Player::send_command() {
  const Data command = grounds_.playbook.command(Data(shown("view")), seat(), random_);
  const Data with_moment = apply_patch(command.node(), args("at", std::array{Data(shown("at"))}).node());
  commanding_ = true;
  client_.call("room.act", with_moment, [this, sent = Clock::now()](const Verdict& refusal, Node) {
    commanding_ = false;
    if (refusal && is_error(*refusal)) return grounds_.tally.failed(*refusal);
    if (refusal) grounds_.tally.refused(*refusal);
    grounds_.tally.time(refusal ? Measure::refusal : Measure::command, Clock::now() - sent);
  });
}

/// Calls run in order, so these undo whatever is still under way. They are refused where there is nothing to undo.
void Player::leave() {
  if (std::exchange(leaving_, true)) return;
  beat_timer_.stop();
  const Client::OnReply done = [this](const Verdict&, Node) { end({}); };
  const Info& info = grounds_.playbook.info();
  if (!info.is_world()) return client_.call("room.leave", args(), done);
  client_.call("room.leave", args(), [](const Verdict&, Node) {});
  client_.call("character.delete", args("game", info.name, "name", name_), done);
}

void Player::end(const Verdict& error) {
  leaving_ = true;
  client_.hang_up();
  beat_timer_.stop();
  if (std::exchange(seated_, false)) --grounds_.tally.seated;
  grounds_.on_gone(error);
}

Node Player::shown(std::string_view key) const { return field_of(view_.node(), key); }
Seat Player::seat() const { return decode<std::uint16_t>(shown("seat")); }
bool Player::playing() const { return view_ != Data() && shown("phase").text() == "playing"; }

}  // namespace parlor::loadtest

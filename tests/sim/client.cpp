#include "sim/client.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "base/patch.h"
#include "base/text.h"

namespace parlor::sim {
namespace {

constexpr std::size_t count_bytes = 4;
constexpr std::size_t entities_item = 4;  // In a world, this item of a `tick` push has the entities.
enum ServerKind { welcome_kind, reply_kind, push_kind, pong_kind, bye_kind };

bool changes_player(const Call& call) {
  return call.route.starts_with("auth.") && call.route != "auth.remember" && call.route != "auth.change_password";
}

}  // namespace

Client::Client(int number, Schedule& schedule, std::function<Wire*()> dial, Observer& observer)
    : number_(number),
      schedule_(schedule),
      dial_(std::move(dial)),
      observer_(observer),
      speaks_json_(schedule.percent(20)) {
  reconnect();
  tick();
}

bool Client::ready() const {
  return phase_ == Phase::online && std::ranges::none_of(session_.unanswered, [](const auto& unanswered) {
           return changes_player(unanswered.second);
         });
}

void Client::call(Call call) {
  if (changes_player(call)) session_.player_stored = false;
  if (call.route == "queue.join") session_.has_queued = true;
  send_call(++session_.last_call, call);
  session_.unanswered.emplace(session_.last_call, std::move(call));
}

void Client::notify(std::string_view route, std::string_view json) { send(fmt::format(R"([2,"{}",{}])", route, json)); }

void Client::notify_repeated(std::string_view route, std::string_view json) {
  if (!udp_) return notify(route, json);
  schedule_.note("client {} > {} {}, {}", number_, route, json, udp_->works() ? "by UDP" : "on the link");
  if (udp_->works()) schedule_.count("notifies sent by UDP");
  udp_->repeat(route, from_json(json).node());
}

void Client::resend() {
  if (phase_ != Phase::online && phase_ != Phase::catching_up) return;
  for (const auto& [id, call] : session_.unanswered) {
    schedule_.count("resent calls");
    send_call(id, call);
  }
}

void Client::reconnect() {
  if (phase_ == Phase::gone) return;
  if (wire_) std::exchange(wire_, nullptr)->up.close();
  view_.reset();
  phase_ = Phase::offline;
  schedule_.after(10 + schedule_.delay(800), [this, link = ++links_] {
    if (link == links_) connect();
  });
}

void Client::reload() {
  session_.seen.reset();
  reconnect();
}

void Client::quit() {
  reconnect();
  ++links_;
  phase_ = Phase::gone;
  end_session();
}

void Client::connect() {
  wire_ = dial_();
  if (!wire_) return reconnect();
  wire_->down.on_arrival = [this, wire = wire_] {
    if (wire == wire_) {
      read();
    } else {
      wire->down.arrived.clear();
    }
  };
  udp_.reset();
  wire_->udp.on_arrival = [this, wire = wire_](std::string_view datagram) {
    if (wire != wire_) return;
    schedule_.add_to_digest(datagram);
    udp_.value().receive_datagram(datagram);
  };
  phase_ = Phase::greeting;
  last_heard_ = schedule_.now();
  std::string hello = R"("protocol":1)";
  constexpr std::array forms{PatchForm::plain, PatchForm::cumulative, PatchForm::compact, PatchForm::cumulative,
                             PatchForm::cumulative};
  asked_for_ = forms[(number_ + links_) % forms.size()];  // So a session often resumes with another form.
  if (asked_for_ != PatchForm::plain) hello += R"(,"patches":"compact")";
  if (asked_for_ == PatchForm::cumulative) hello += R"(,"udp":true)";
  if (!token().empty()) hello += fmt::format(R"(,"resume":"{}")", token());
  if (session_.seen) hello += fmt::format(R"(,"seen":{})", *session_.seen);
  send("[0,{" + hello + "}]");
}

void Client::tick() {
  if (phase_ == Phase::gone) return;
  if (wire_ && schedule_.now() - last_heard_ >= timeout_ms_) {
    schedule_.note("client {}: hears nothing, and hangs up", number_);
    reconnect();
  }
  if (pinging_ && (phase_ == Phase::online || phase_ == Phase::catching_up)) ping();
  schedule_.after(heartbeat_ms_, [this] { tick(); });
}

void Client::send(const std::string& json) {
  if (!json.starts_with("[3,")) schedule_.note("client {} > {}", number_, json);
  send_on_link(speaks_json_ ? json : std::string(from_json(json).encoded()));
}

void Client::send_on_link(std::string_view message) {
  std::array<unsigned char, count_bytes> count{};
  boost::endian::store_little_u32(count.data(), static_cast<std::uint32_t>(message.size()));
  wire_->up.write(std::string(count.begin(), count.end()).append(message));
}

std::optional<std::int64_t> Client::room_tick() const {
  return view_ && shown_.tick_rate > 0 ? std::optional(shown_.tick) : std::nullopt;
}

void Client::take_push(std::string_view topic, Node data) {
  schedule_.note("client {} < {} {}, from its channel", number_, topic, data);
  schedule_.count(topic == "frame" ? "frames from a channel" : "ticks from a channel");
  on_push(topic, data);
}

/// The timer runs only while the client is in a room with ticks.
void Client::keep_channel_alive() {
  if (!udp_ || !room_tick() || std::exchange(has_keep_alive_timer_, true)) return;
  udp_->open();
  udp_->keep_alive();
  schedule_.after(50, [this] {
    has_keep_alive_timer_ = false;
    keep_channel_alive();
  });
}

void Client::send_call(std::int64_t id, const Call& call) {
  if (udp_) udp_->finish_on_link();
  send(fmt::format(R"([1,{},"{}",{}])", id, call.route, call.args));
}

void Client::ping() { send(fmt::format("[3,{},{}]", *session_.seen, schedule_.now())); }

void Client::read() {
  Pipe& pipe = wire_->down;
  while (wire_ && pipe.arrived.size() >= count_bytes) {
    const std::size_t size = boost::endian::load_little_u32(bytes_of(pipe.arrived).data());
    if (pipe.arrived.size() - count_bytes < size) break;
    const std::string message = pipe.arrived.substr(count_bytes, size);
    pipe.arrived.erase(0, count_bytes + size);
    schedule_.add_to_digest(message);
    last_heard_ = schedule_.now();
    // The bye for a hello that never arrived is MessagePack, whatever the client speaks.
    const bool is_json = speaks_json_ && (phase_ != Phase::greeting || message.starts_with('['));
    receive((is_json ? from_json(message) : Data(message)).node());
  }
  if (wire_ && pipe.end != Pipe::End::none) reconnect();
}

void Client::receive(Node message) {
  if (udp_ && udp_->receive_from_link(message)) return;
  Cursor items = message.items();
  const std::int64_t kind = items.next().integer();
  const Node first = items.next();
  if (kind != pong_kind) schedule_.note("client {} < {}", number_, message);
  if (kind == bye_kind) return on_bye(first.text());
  require((kind == welcome_kind) == (phase_ == Phase::greeting), "client {} got {} out of turn", number_, message);
  if (kind == welcome_kind) return on_welcome(first);
  if (kind == pong_kind) {
    session_.known_alive_at = first.integer();
    phase_ = Phase::online;  // Whatever was replayed came before this.
    return;
  }
  if (kind == reply_kind || first.integer() != 0) on_numbered(first.integer());
  const Node second = items.next();
  const Node third = items.next();
  if (kind == reply_kind) {
    on_reply(second.integer(), third, items.next());
  } else {
    on_push(second.text(), third);
  }
}

void Client::on_welcome(Node welcome) {
  if (!field(welcome, "resumed").boolean()) {
    if (session_.stored) observer_.lost_session(*this, schedule_.now() - session_.known_alive_at);
    end_session();
  } else if (!session_.seen) {
    schedule_.count("resumes without seen");
    renumber_calls(field(welcome, "last_call").integer());
  } else {
    schedule_.count(field(welcome, "replayed").boolean() ? "resumes with a replay" : "resumes across a gap");
  }

  const Node identity = field(welcome, "identity");
  std::optional<std::string> player;
  if (identity.kind() != Kind::null) player = field(identity, "player").text();
  require(!session_.player_stored || player == session_.player, "client {} resumed as {}", number_, identity);
  session_.player = player;
  session_.guest = !player || field(identity, "guest").boolean();
  session_.token = field(welcome, "session").text();
  session_.seen = session_.seen.value_or(0);
  session_.room = decode<std::optional<std::string>>(field(welcome, "room"));
  heartbeat_ms_ = field(welcome, "heartbeat_ms").integer();
  timeout_ms_ = field(welcome, "timeout_ms").integer();
  const bool has_udp = welcome.find("udp") && field(welcome, "udp").boolean();
  require(has_udp == (asked_for_ == PatchForm::cumulative && !speaks_json_), "client {} is welcomed with {}", number_,
          welcome);
  if (has_udp) udp_.emplace(static_cast<Owner&>(*this));
  phase_ = Phase::catching_up;
  resend();
  ping();
}

/// The server says that the calls above `last_call` never took effect, so their ids are free.
void Client::renumber_calls(std::int64_t last_call) {
  auto& unanswered = session_.unanswered;
  while (unanswered.upper_bound(last_call) != unanswered.end()) {
    unanswered.extract(unanswered.upper_bound(last_call)).mapped().then({Answer::Status::refused, "never_ran"});
  }
  session_.answered.erase(session_.answered.upper_bound(last_call), session_.answered.end());
  session_.last_call = last_call;
}

void Client::on_numbered(std::int64_t seq) {
  require(seq == *session_.seen + 1, "client {} got SEQ {} after {}", number_, seq, *session_.seen);
  session_.seen = seq;
}

void Client::on_reply(std::int64_t id, Node error, Node result) {
  Answer answer{Answer::Status::done, "", Data(result)};
  if (error.kind() != Kind::null) {
    answer.error = field(error, "code").text();
    require(answer.error != "game_error" || observer_.expects_game_errors(), "a game has thrown on client {}'s call {}",
            number_, id);
    answer.status = answer.error == "forgotten" ? Answer::Status::unknown : Answer::Status::refused;
  }
  const auto unanswered = session_.unanswered.extract(id);
  if (!unanswered) {
    const auto earlier = session_.answered.find(id);
    require(earlier != session_.answered.end(), "client {} got a reply to {}, which it never called", number_, id);
    require(answer.status == Answer::Status::unknown || answer == earlier->second,
            "client {}'s call {} has two outcomes", number_, id);
    return schedule_.count("repeated replies");
  }

  const Call& call = unanswered.mapped();
  schedule_.count("answered calls");
  if (answer.done() && changes_player(call)) {
    session_.player.reset();
    if (call.route != "auth.logout" && call.route != "auth.delete") session_.player = field(result, "player").text();
    session_.guest = !session_.player || field(result, "guest").boolean();
  }
  if (answer.done() && call.stored) session_.stored = session_.player_stored = true;
  session_.answered.emplace(id, answer);
  call.then(answer);
  // The welcome will say who the client is.
  if (answer.status == Answer::Status::unknown && changes_player(call)) reconnect();
}

void Client::on_push(std::string_view topic, Node data) {
  if (topic == "view" || topic == "patch") {
    require(topic == "view" || view_, "client {} got a patch with no view to apply it to", number_);
    view_ = topic == "view" ? ticks_.take_view(data) : apply_patch(view_->node(), data);
    if (topic == "view") entities_.clear();
    shown_ = decode<replication::RoomView>(view_->node());
    session_.room = shown_.room;
    session_.stored = true;  // The session that holds a seat has to be stored with it.
    keep_channel_alive();
  } else if (topic == "tick") {
    on_tick(data);
  } else if (topic == "frame") {
    on_frame(data);
  } else if (topic == "error") {
    const std::string_view code = field(data, "code").text();  // A control can arrive too late for its room.
    require(code == "not_in_room" || code == "no_controls" || code == "not_seated" || code == "no_frames",
            "client {} is told {}", number_, data);
  } else if (topic == "left") {
    require(field(data, "reason").text() != "game_error" || observer_.expects_game_errors(),
            "a game has thrown in client {}'s room", number_);
    session_.room.reset();
    view_.reset();
  }
  observer_.heard(*this, topic, data);
}

void Client::on_tick(Node push) {
  const std::int64_t skipped = item(push, 0).integer() - shown_.tick - 1;
  require(view_ && (skipped == 0 || (skipped > 0 && udp_)), "client {} got a tick that does not follow on its view",
          number_);
  if (skipped > 0) schedule_.count("ticks that made up for lost ones");
  require(item(push, 1).kind() != Kind::bytes || (asked_for_ != PatchForm::plain && !speaks_json_),
          "client {} got a compact patch, which it does not take", number_);
  view_ = ticks_.after_tick(view_->node(), push);
  shown_.tick += 1 + skipped;
  shown_.view = Data(field(view_->node(), "view"));
  if (push.items().left() > entities_item) ticks_.apply_entities(entities_, item(push, entities_item));
}

void Client::on_frame(Node push) {
  require(view_.has_value(), "client {} got a frame with no view", number_);
  shown_.tick = item(push, 0).integer();
  view_ = encode(shown_);
}

void Client::on_bye(std::string_view code) {
  require(code == "timeout" || code == "slow_reader" || code == "shutdown" || code == "replaced" ||
              (code == "unavailable" && phase_ == Phase::greeting),
          "client {} was sent away with {}", number_, code);
  if (code == "replaced") end_session();
  reconnect();
}

void Client::end_session() {
  for (const auto& [id, call] : std::exchange(session_, {}).unanswered) call.then({});
}

}  // namespace parlor::sim

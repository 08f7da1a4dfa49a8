#include "frontends/dialects/jungle/frontend.h"

#include "base/log.h"
#include "frontends/dialects/dialect_link.h"
#include "frontends/dialects/jungle/stand_in.h"
#include "frontends/dialects/jungle/translator.h"
#include "games/jungle/jungle.h"
#include "protocol/refusals.h"
#include "replication/view.h"
#include "services/history/counts.h"
#include "services/players/names.h"

namespace parlor::dialects::jungle {
namespace {

namespace game = parlor::jungle;
using game::Jungle;

// The client's form cannot say what is wrong with a password.
constexpr services::auth::SignUpPolicy sign_up_policy{.min_password_characters = 1, .logs_in = false};

// After StartGame, the client needs this long before it can handle the battle's frames.
constexpr Millis battle_screen_ms = 1000;
constexpr Millis crossing_ms = 2000;  // A QuitRoom may have been on its way for this long.
constexpr int okzkx_hit_points = 100;

DialectMessage split(std::string_view frame) {
  Message request = decode_request(frame, Fork::none);
  return {static_cast<int>(request.action), std::move(request.text)};
}

std::string join_frame(const DialectMessage& message) {
  if (message.code.module) throw BadValue("a jungle code is one number, the ActionCode");
  if (message.text.size() > max_text_size) throw BadValue("a text above 1,016 bytes would leave a jungle client deaf");
  return encode_reply({static_cast<Action>(message.code.number), message.text}, Fork::none);
}

/// A Move or a Shoot on its way to the other client. One of the two is set.
struct Signal {
  std::optional<std::string> move{};
  std::optional<std::string> shoot{};
};
PARLOR_FIELDS(Signal, move, shoot)

class Frontend final : public DialectLink {
 public:
  Frontend(net::Link& link, const DialectContext& context, Lobby& lobby)
      : DialectLink(link, context, lobby.policy, &framing), lobby_(lobby) {}

 private:
  /// What lasts for as long as the client has a seat.
  struct Stay {
    Translator translator;
    std::string roster;  // This is what the client shows.
    Millis started_at = 0;
    StandIn stand_in{};
    std::int64_t controls = 0;
  };

  std::optional<std::size_t> frame_size(std::string_view input) const override { return request_size(input); }

  void handle(std::string_view frame) override {
    const Message request = decode_request(frame, lobby_.settings.fork);
    if (log::trace) log::trace("{} > {}", link().address(), describe(request));
    switch (request.action) {
      case Action::login: return log_in(request.text);
      case Action::sign_up: return sign_up(request.text);
      case Action::list_room: return list_rooms();
      case Action::create_room: return create_room();
      case Action::join_room: return join_room(request.text);
      case Action::quit_room: return quit_room();
      case Action::start_game: return start_game();
      case Action::move:
        if (fighting()) return move(request.text);
        return skip_outside_battle();
      case Action::shoot:
        if (fighting()) return shoot(request.text);
        return skip_outside_battle();
      case Action::attack:
        if (fighting()) return attack(request.text);
        return skip_outside_battle();
      case Action::quit_battle:
        if (started()) return act(match::Leave{});
        return skip_outside_battle();
      default: return pass_on(frame, "that action is not a request");
    }
  }

  void sign_up(const std::string& text) {
    const std::optional<Credentials> given = parse_credentials(text);
    if (!given || has_separator(given->name) || given->password.find(',') != std::string::npos) {
      return refuse({Action::sign_up, failure}, bad_argument("expected one comma, and no | or - in the name"));
    }
    call(
        [&](const Request& caller) {
          services().auth.sign_up_with_policy(caller, {given->name, given->password}, sign_up_policy);
        },
        [this](const Verdict& refusal) {
          if (refusal) {
            refuse({Action::sign_up, failure}, *refusal);
          } else {
            send({Action::sign_up, success});
          }
        });
  }

  void log_in(const std::string& text) {
    const std::optional<Credentials> given = parse_credentials(text);
    if (!given) return refuse({Action::login, failure}, bad_argument("expected a name, a comma and a password"));
    call([&](const Request& caller) { services().auth.log_in(caller, {given->name, given->password}); },
         [this, name = services::players::trimmed(given->name)](const Verdict& refusal) {
           if (refusal) {
             refuse({Action::login, failure}, *refusal);
           } else {
             fetch_card(name);
           }
         });
  }

  void fetch_card(const std::string& typed_name) {
    card_.reset();
    const auto read = [player = session().identity()->who.player](store::Sql& sql) {
      return services::history::find_counts(sql, player, Jungle::info.name);
    };
    call([&](services::Call<services::history::Counts> caller) { caller.query(read, Request::Sees::results); },
         [this, typed_name](const Verdict& refusal) {
           if (refusal) return refuse({Action::login, failure}, *refusal);
           const session::Identity& identity = *session().identity();
           const auto counts = decode<services::history::Counts>(result());
           card_ = {*identity.account, identity.who.name, counts.played, counts.won};
           send({Action::login, fmt::format("{},{},{}", success, typed_name, counts_of(*card_))});
         });
  }

  void list_rooms() {
    if (!card_) return send({Action::list_room, room_list({})});
    const auto ask = [this](const Request& caller) {
      const auto finish = [caller](const std::vector<Card>& owners) { caller.session.finish(Outcome::of(owners)); };
      Directory::list_owners(messenger(), caller.later(finish));
    };
    call(ask, [this](const Verdict&) { send({Action::list_room, room_list(decode<std::vector<Card>>(result()))}); });
  }

  Verdict check_in_lobby() const {
    return card_ ? services::check_not_in_room_or_queue(session()) : Refusal{"unauthenticated", "log in first"};
  }

  // When they succeed, the requests below are answered from the room's views.
  void create_room() {
    const auto on_outcome = [this](const Verdict& refusal) {
      if (!refusal) return;
      refuse({Action::create_room, fmt::format("{},{}", failure, blue)}, *refusal);
      if (!stay_) send({Action::quit_room, success});  // The client has opened the room's screen already.
    };
    if (const Verdict refusal = check_in_lobby()) return on_outcome(refusal);
    const match::RoomRequest wanted{std::string(Jungle::info.name), encode(Jungle::Options{.reported = true})};
    call([&](const Request& caller) { services().lobby.create(caller, {wanted, std::nullopt}); }, on_outcome);
  }

  void join_room(const std::string& text) {
    if (const Verdict refusal = check_in_lobby()) return refuse({Action::join_room, failure}, *refusal);
    const std::optional<UserId> owner = parse_integer(text);
    if (!owner || owner == card_->id) return refuse({Action::join_room, not_found}, no_such_room());
    const auto reserve = [&](const Request& caller) {
      const auto finish = [this, caller, link = link().weak_from_this()](const std::optional<Directory::Entry>& entry) {
        const auto alive = link.lock();
        const bool is_reserved = entry && !entry->guest;
        if (is_reserved && alive && alive->open()) {
          entry_ = entry;
        } else if (is_reserved) {
          Directory::release(caller.context.messenger, *entry);
        }
        caller.session.finish(Outcome::of(entry.has_value()));
      };
      Directory::reserve(messenger(), *owner, *card_, caller.later(finish));
    };
    call(reserve, [this](const Verdict&) {
      if (entry_) return take_reserved_seat();
      if (result().boolean()) {
        refuse({Action::join_room, failure}, {"room_full", "the room has a guest"});
      } else {
        refuse({Action::join_room, not_found}, no_such_room());
      }
    });
  }

  void take_reserved_seat() {
    call(
        [&](const Request& caller) {
          services().lobby.join_game(caller, {std::string(entry_->room), false}, std::string(Jungle::info.name));
        },
        [this](const Verdict& refusal) {
          if (!entry_ || stay_) return;
          withdraw();
          refuse({Action::join_room, refusal && refusal->code == "no_such_room" ? not_found : failure},
                 refusal.value_or(Refusal{"already_in_room", "the account's last session had a place there"}));
          if (session().room()) act(match::Leave{});
        });
  }

  void quit_room() {
    if (stay_) return act(match::Leave{});
    if (dismissed_at_ && link().loop().now() - *dismissed_at_ < crossing_ms) return skip("the room has just closed");
    if (lobby_.settings.fork != Fork::okzkx) send({Action::quit_room, success});
  }

  void start_game() {
    if (started()) return skip("the match has started");
    if (!stay_ || stay_->translator.seat() != blue) {
      return refuse({Action::start_game, failure}, {"not_owner", "only a room's owner can start"});
    }
    act(match::SetReady{}, [this](const Verdict& refusal) {
      if (refusal) refuse({Action::start_game, failure}, *refusal);
    });
  }

  void move(const std::string& text) {
    const std::optional<Report> report = parse_move(text);
    if (!report) return skip("expected x,y,z|x,y,z|forward");
    relay_to_other({.move = text});
    if (!report->pose) return;
    stay_->stand_in.note(stay_->translator.seat(), *report->pose);
    move_stand_in(stay_->stand_in.move(*report->pose));
  }

  void shoot(const std::string& text) {
    const std::optional<Report> report = parse_shoot(text);
    if (!report) return skip("expected role|x,y,z|x,y,z");
    relay_to_other({.shoot = text});
    if (const auto control = report->pose ? stay_->stand_in.shoot(*report->pose) : std::nullopt)
      move_stand_in(*control);
  }

  void attack(const std::string& text) {
    const std::optional<Hit> hit = parse_attack(text);
    if (!hit || hit->victim == stay_->translator.seat()) return skip("expected damage to the other player");
    if (hit->damage > game::max_reported_damage && !lobby_.settings.clamp_damage) return skip("too much damage");
    const auto damage = static_cast<int>(std::min<std::int64_t>(hit->damage, game::max_reported_damage));
    strike(damage, hit->victim ? game::full_hit_points / okzkx_hit_points : 1);
  }

  void strike(int damage, int times) {
    act(match::Act{encode(Jungle::Command(game::Attack{damage}))}, [this, damage, times](const Verdict& refusal) {
      if (refusal) return trace(*refusal);
      if (times > 1 && fighting()) strike(damage, times - 1);
    });
  }

  void relay_to_other(const Signal& signal) { relay({.to = room::Signal::To::others, .data = encode(signal)}); }
  void move_stand_in(const game::Control& control) { steer({.seq = ++stay_->controls, .fields = encode(control)}); }

  void on_view(Node view, bool first) override {
    if (first) arrive(view);
    if (!stay_) return;
    const bool was_waiting = !started();
    for (const Message& message : stay_->translator.see(view)) send(message);
    if (was_waiting && started()) stay_->started_at = link().loop().now();
    if (!started() && stay_->translator.seat() == blue)
      show_guest(decode<replication::Roster>(view).seats[red].has_value());
  }

  void arrive(Node view) {
    const auto heading = decode<replication::RoomHeader>(view);
    if (!entry_) {
      entry_ = {heading.room, *card_, {}, messenger().here(), context().db.backend().new_id()};
      lobby_.directory.add(*entry_);
      stay_ = {Translator(blue), text_of(*card_)};
      send({Action::create_room, fmt::format("{},{}", success, blue)});
    } else if (heading.seat == red && decode<replication::MatchView>(view).phase == match::Phase::waiting) {
      stay_ = {Translator(red), text_of(entry_->owner) + "|" + text_of(*card_)};
      send({Action::join_room, fmt::format("{},{}-{}", success, red, stay_->roster)});
    }
  }

  void show_guest(bool seated) {
    const std::optional<Card> guest = seated ? lobby_.directory.guest_of(card_->id) : std::nullopt;
    const std::string roster = text_of(*card_) + (guest ? "|" + text_of(*guest) : "");
    if (std::exchange(stay_->roster, roster) != roster) send({Action::update_room, roster});
  }

  void on_signal(Node data) override {
    if (!fighting()) return;
    const auto signal = decode<Signal>(data);
    if (!signal.move) return send({Action::shoot, signal.shoot.value()});
    send({Action::move, *signal.move});
    const Seat other = 1 - stay_->translator.seat();
    if (stay_->stand_in.knows(other)) return;
    if (const std::optional<Pose> pose = parse_move(*signal.move).value().pose) stay_->stand_in.note(other, *pose);
  }

  void on_left(std::string_view reason) override {
    if (!stay_) return;
    const bool by_choice = reason == "left";
    if (by_choice) {
      withdraw();
    } else {
      Directory::remove(messenger(), *std::exchange(entry_, std::nullopt));
    }
    farewell_ = stay_->translator.farewell(by_choice, lobby_.settings, *card_);
    const Millis wait = started() ? stay_->started_at + battle_screen_ms - link().loop().now() : 0;
    stay_.reset();
    hold_requests(true);
    if (wait > 0) {
      pause_.start(link().loop(), wait);
    } else {
      send_farewell();
    }
  }

  void send_farewell() {
    for (const Message& message : std::exchange(farewell_, {})) send(message);
    hold_requests(false);
  }

  void on_closed() override {
    if (entry_) withdraw();
  }

  /// A room is listed again only if its guest has left before the match.
  void withdraw() {
    const bool reopens = entry_->owner.id != card_->id && !started();
    if (reopens) {
      Directory::release(messenger(), *entry_);
    } else {
      Directory::remove(messenger(), *entry_);
    }
    entry_.reset();
  }

  cluster::Messenger& messenger() const { return context().messenger; }
  bool started() const { return stay_ && stay_->translator.started(); }
  bool fighting() const { return stay_ && stay_->translator.fighting(); }
  void skip_outside_battle() const { skip("the sender is not in a battle"); }

  void refuse(const Message& reply, const Refusal& refusal) {
    trace(refusal);
    send(reply);
  }

  void send(const Message& message) {
    const bool dismisses = message.action == Action::quit_room || message.action == Action::quit_battle;
    dismissed_at_ = dismisses ? std::optional(link().loop().now()) : std::nullopt;
    send_frame(encode_reply(message, lobby_.settings.fork));
  }

  Lobby& lobby_;
  std::optional<Card> card_;               // It exists once the client has logged in.
  std::optional<Directory::Entry> entry_;  // This is for the room that the client is in, or is joining.
  std::optional<Stay> stay_;
  std::optional<Millis> dismissed_at_;  // It is set if the last frame sent took the client out of a room.
  Translator::Messages farewell_;
  net::Timer pause_{[this] { link().guard([this] { send_farewell(); }); }};
};

}  // namespace

constinit const services::handlers::Framing framing{"jungle", split, join_frame};

Lobby::Lobby(const Settings& chosen)
    : settings(chosen),
      policy{.rooms = {.start = match::Start::anyone,
                       .single_match = true,
                       .quitting_loses = chosen.quitting_loses,
                       .closes_with_owner = true,
                       .needs_simulation = true},
             .members = {.can_resume = false, .whole_views = true, .simulates = true},
             .reclaims_place = false,
             .dialect = "jungle"} {}

std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context, Lobby& lobby) {
  link.count_as_player("jungle", "the jungle dialect");
  link.allow_silence();
  return std::make_unique<Frontend>(link, context, lobby);
}

}  // namespace parlor::dialects::jungle

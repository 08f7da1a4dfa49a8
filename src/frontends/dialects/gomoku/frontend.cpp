#include "frontends/dialects/gomoku/frontend.h"

#include "base/log.h"
#include "frontends/dialects/dialect_link.h"
#include "frontends/dialects/gomoku/translator.h"

namespace parlor::dialects::gomoku {
namespace {

using parlor::gomoku::Gomoku;

constexpr session::FrontendPolicy policy{
    .rooms = {.start = match::Start::anyone,
              .first_move = match::FirstMove::starter,
              .single_match = true,
              .max_watchers = 2},
    .members = {.can_resume = false, .whole_views = true},
};

// The client reads about 30 frames a second. It gives up if a frame arrives in two pieces, which a burst can cause.
constexpr Millis recount_pace_ms = 25;

class Frontend final : public DialectLink {
 public:
  Frontend(net::Link& link, const DialectContext& context) : DialectLink(link, context, policy, nullptr) {}

 private:
  std::optional<std::size_t> frame_size(std::string_view input) const override {
    const std::optional<Frame> frame = next_frame(input);
    return frame ? std::optional(frame->size) : std::nullopt;
  }

  bool handle_at_once(std::string_view frame) override {
    // Sending the earlier moves must not delay a heartbeat. One fork of the client waits only three seconds for it.
    if (!pace_.running() || !next_frame(frame)->body.empty()) return false;
    handle(frame);
    return true;
  }

  void handle(std::string_view bytes) override {
    const Frame frame = *next_frame(bytes);
    const std::optional<Message> message = decode(frame, flavor_);
    if (!message) return log::trace("{} > type {}, skipped as unknown", link().address(), frame.type);
    if (log::trace) log::trace("{} > {}", link().address(), describe(*message));
    std::visit([this](const auto& request) { on(request); }, *message);
  }

  void on(const HeartBeat& beat) { send(beat); }

  /// Any name is accepted, as in the tutorial. If Parlor cannot show it to others, the guest keeps its old name.
  void on(const Enroll& request) {
    call([&](const Request& caller) { services().auth.sign_in_as_guest(caller, {request.name}); },
         [this, name = request.name](const Verdict&) { send(Enroll{name, true}); });
  }

  void on(const CreateRoom& request) {
    enter([this, id = request.room] {
      call(
          [&](const Request& caller) {
            services().lobby.create(caller, {{std::string(Gomoku::info.name)}, std::to_string(id)});
          },
          [this, id](const Verdict& refusal) {
            if (refusal) {
              fail<CreateRoom>(*refusal);
            } else {
              entered(id, CreateRoom{id, true});
            }
          });
    });
  }

  void on(const EnterRoom& request) {
    enter([this, id = request.room] { join(id, Entry::player); });
  }

  void on(const ExitRoom& request) {
    ask_room(request, match::Leave{}, [this] { send(ExitRoom{.ok = true}); });
  }

  // These two are answered by the translator, along with everyone else in the room.
  void on(const StartGame& request) {
    ask_room(request, match::SetReady{}, [] {});
  }

  void on(const PlayChess& request) {
    if (translator_ && request.chess != translator_->own_colour())
      return fail<PlayChess>({"wrong_colour", "not the sender's"});
    const Gomoku::Command place = parlor::gomoku::Place{request.x, request.y};
    ask_room(request, match::Act{parlor::encode(place)}, [] {});
  }

  /// The client believes that it has no room once a match is over, though a room made elsewhere keeps it for a rematch.
  void enter(std::function<void()> go_in) {
    if (!room_ || !translator_->match_over()) return go_in();
    act(match::Leave{}, [go_in = std::move(go_in)](const Verdict&) { go_in(); });
  }

  void join(std::int32_t id, Entry as) {
    call(
        [&](const Request& caller) {
          services().lobby.join_game(caller, {std::to_string(id), as == Entry::observer},
                                     std::string(Gomoku::info.name));
        },
        [this, id, as](const Verdict& refusal) {
          if (refusal && refusal->code == "room_full" && as == Entry::player) return join(id, Entry::observer);
          if (refusal) {
            fail<EnterRoom>(*refusal);
          } else {
            entered(id, EnterRoom{id, as});
          }
        });
  }

  void entered(std::int32_t id, const Message& reply) {
    send(reply);
    room_ = id;
    announced_ = true;
    translate();
    if (!session().room()) on_left("room_closed");
  }

  template <class Asked, class OnSuccess>
  void ask_room(const Asked& request, match::Action action, OnSuccess on_success) {
    if (request.room != room_) return fail<Asked>({"not_in_room", "the sender is not in the room that it names"});
    act(std::move(action), [this, on_success](const Verdict& refusal) {
      if (refusal) {
        fail<Asked>(*refusal);
      } else {
        on_success();
      }
    });
  }

  template <class Asked>
  void fail(const Refusal& refusal) {
    trace(refusal);
    send(Asked{});
  }

  void on_view(Node view, bool first) override {
    if (first) {
      translator_.emplace();
      announced_ = false;
    }
    translator_->see(view);
    translate();
  }

  void on_left(std::string_view reason) override {
    const bool unexplained = reason != "left" && !translator_->match_over();
    if (std::exchange(room_, std::nullopt) && unexplained) send(ExitRoom{.ok = true});
  }

  void translate() {
    if (!announced_ || pace_.running()) return;
    while (const std::optional<Message> message = translator_->next()) {
      send(*message);
      if (translator_->recounting()) {
        hold_requests(true);
        return pace_.start(link().loop(), recount_pace_ms);
      }
    }
    hold_requests(false);
  }

  void send(const Message& message) {
    if (link().takes_output()) encode(message, flavor_, link().output());
  }

  Flavor flavor_;
  std::optional<std::int32_t> room_;
  std::optional<Translator> translator_;
  bool announced_ = false;  // The client has had the reply that put it in the translator's room.
  net::Timer pace_{[this] { link().guard([this] { translate(); }); }};
};

}  // namespace

std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context) {
  link.count_as_player("gomoku", "the gomoku dialect");
  return std::make_unique<Frontend>(link, context);
}

}  // namespace parlor::dialects::gomoku

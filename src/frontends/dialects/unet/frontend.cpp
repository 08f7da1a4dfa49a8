#include "frontends/dialects/unet/frontend.h"

#include "base/log.h"
#include "frontends/dialects/dialect_link.h"
#include "frontends/dialects/unet/signals.h"
#include "games/relay/relay.h"

namespace parlor::dialects::unet {
namespace {

using relay::Relay;

DialectMessage split(std::string_view frame) {
  Message message = decode_frame(frame);
  return {message.id, std::move(message.body)};
}

std::string join_frame(const DialectMessage& message) {
  if (message.code.module || !std::in_range<Id>(message.code.number)) throw BadValue("a unet id is 0 to 65,535");
  if (message.text.size() > max_body_size) throw BadValue("a unet body is at most 65,534 bytes");
  return encode_frame({static_cast<Id>(message.code.number), message.text});
}

constexpr session::FrontendPolicy policy{
    .rooms = {.has_owner = false}, .members = {.can_resume = false}, .dialect = "unet"};

// Others may make or empty the room between two tries. If the room plays another game, every try fails.
constexpr int tries_to_enter = 5;

class Frontend final : public DialectLink {
 public:
  Frontend(net::Link& link, const DialectContext& context, const Settings& settings)
      : DialectLink(link, context, policy, &framing),
        settings_(settings),
        string_id_(static_cast<Id>(settings.string_id)) {
    // The protocol has no request to join, and a client should hear the others before it has spoken.
    link.defer([this] { sign_in(); });
  }

 private:
  void on_signed_in() override {
    if (!is_framing_alone()) join(tries_to_enter);
    if (settings_.hello_ms > 0) hello_.start(link().loop(), settings_.hello_ms);
  }

  void join(int tries) {
    call(
        [this](const Request& caller) {
          services().lobby.join_game(caller, {settings_.room, false}, std::string(Relay::info.name));
        },
        [this, tries](const Verdict& refusal) {
          if (!refusal) return;
          if (refusal->code == "no_such_room" && tries > 1) return create(tries);
          link().close(*refusal);
        });
  }

  void create(int tries) {
    const match::RoomRequest wanted{std::string(Relay::info.name), encode(Relay::Options{.seats = max_seats})};
    call([&](const Request& caller) { services().lobby.create(caller, {wanted, settings_.room}); },
         [this, tries](const Verdict& refusal) {
           if (!refusal) return;
           if (refusal->code == "room_exists") return join(tries - 1);
           link().close(*refusal);
         });
  }

  std::optional<std::size_t> frame_size(std::string_view input) const override { return unet::frame_size(input); }

  void on_arrival() override { restart_timeout(); }

  void handle(std::string_view frame) override {
    restart_timeout();
    const Message message = decode_frame(frame);
    if (log::trace) log::trace("{} > id {}, {} bytes", link().address(), message.id, message.body.size());
    try {
      switch (settings_.handling_of(message.id)) {
        case Handling::ignore: return pass_on(frame, "that id is ignored");
        case Handling::echo: parse_body(message.body); return send(message);
        case Handling::relay: return relay({.to = room::Signal::To::others, .data = to_signal(message, string_id_)});
      }
    } catch (const BadValue& error) {
      skip(error.what());
    }
  }

  void on_signal(Node data) override {
    try {
      const Message message = from_signal(data, string_id_);
      if (settings_.handling_of(message.id) != Handling::relay) throw BadValue("that id is not relayed");
      send(message);
    } catch (const BadValue& error) {
      log::trace("{} is not sent relayed data: {}", link().address(), error.what());
    }
  }

  void on_view(Node /*view*/, bool /*first*/) override {}
  void on_left(std::string_view reason) override { link().close({std::string(reason), "it is out of its room"}); }

  void restart_timeout() { silence_.start(link().loop(), settings_.timeout_ms); }
  void time_out() { link().close({"timeout", fmt::format("no frame arrived for {} ms", settings_.timeout_ms)}); }

  void say_hello() {
    send(string_message("hello", string_id_));
    hello_.start(link().loop(), settings_.hello_ms);
  }

  void send(const Message& message) { send_frame(encode_frame(message)); }

  const Settings& settings_;
  Id string_id_;
  // Until the first frame, the link's own timeout applies instead.
  net::Timer silence_{[this] { link().guard([this] { time_out(); }); }};
  net::Timer hello_{[this] { link().guard([this] { say_hello(); }); }};
};

}  // namespace

constinit const services::handlers::Framing framing{"unet", split, join_frame};

std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context, const Settings& settings) {
  link.count_as_player("unet", "the unet dialect");
  return std::make_unique<Frontend>(link, context, settings);
}

}  // namespace parlor::dialects::unet

#include "frontends/dialects/arpg/frontend.h"

#include <charconv>

#include "base/log.h"
#include "base/text.h"
#include "frontends/dialects/arpg/messages.h"
#include "frontends/dialects/arpg/translator.h"
#include "frontends/dialects/dialect_link.h"
#include "protocol/refusals.h"

namespace parlor::dialects::arpg {
namespace {

using services::characters::Characters;

const std::string game_name(game::Arpg::info.name);

DialectMessage split(std::string_view frame) {
  const auto [code, text] = decode(frame);
  return {{code.module, code.type}, std::string(text)};
}

std::string join_frame(const DialectMessage& message) {
  if (!message.code.module) throw BadValue("an arpg code is a module and a type");
  if (message.text.size() > max_text) throw BadValue("after a text above 127 bytes an arpg client loses its place");
  std::string frame;
  put_frame(frame, {*message.code.module, message.code.number}, message.text);
  return frame;
}

constexpr session::FrontendPolicy policy{
    .rooms = {}, .members = {.can_resume = false}, .game = game::Arpg::info.name, .dialect = "arpg"};

constexpr int greetings = 3;
constexpr int max_logged_greetings = 20;  // One version of the client sends all that is typed under the same codes.

/// Takes a request's text apart. The last field is all that is left.
class Fields {
 public:
  explicit Fields(std::string_view text) : rest_(text) {}

  std::string next() {
    const std::string_view field = rest_.substr(0, rest_.find(separator));
    rest_.remove_prefix(std::min(field.size() + 1, rest_.size()));
    return std::string(field);
  }
  std::string rest() const { return std::string(rest_); }
  bool empty() const { return rest_.empty(); }

  template <class Number>
  Number number(const std::string& name) {
    const std::string field = next();
    Number value = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (error != std::errc() || end != field.data() + field.size()) throw BadValue(name + ": expected a whole number");
    return value;
  }

 private:
  std::string_view rest_;
};

std::optional<game::Arpg::Command> command_in(Code code, Fields fields) {
  if (code == request::walk) return game::Walk{{fields.number<int>("x"), fields.number<int>("y")}};
  if (code == request::buy) return game::Buy{fields.next(), fields.number<int>("count")};
  if (code == request::sell) return game::Sell{fields.next(), fields.number<int>("count")};
  if (code == request::equip) return game::Equip{fields.rest()};
  if (code != request::cast) return std::nullopt;
  game::Cast cast{fields.next()};
  if (!fields.empty()) cast.target = fields.number<EntityId>("target");
  return cast;
}

class Frontend final : public DialectLink {
 public:
  Frontend(net::Link& link, const DialectContext& context) : DialectLink(link, context, policy, &framing) {
    if (is_framing_alone()) return;
    // The greetings go in one write. Even a client that lacks the lock has been seen to survive that.
    for (int count = 0; count < greetings; ++count) put_frame(link.output(), server_greeting, "你好，客户端");
  }

 private:
  std::optional<std::size_t> frame_size(std::string_view input) const override { return arpg::frame_size(input); }

  void handle(std::string_view frame) override {
    const auto [code, text] = decode(frame);
    const bool has_password = code == request::sign_up || code == request::log_in;
    if (log::trace)
      log::trace("{} > {}/{} {}", link().address(), code.module, code.type, has_password ? "***" : quote(text));
    if (code == client_greeting) return log_greeting(text);
    request_ = code;
    try {
      if (!is_utf8(text)) throw BadValue("the text is not UTF-8");
      if (!handle_account(Fields(text)) && !handle_lists() && !handle_world(Fields(text)))
        pass_on(frame, "no request has those codes");
    } catch (const BadValue& error) {
      answer(bad_argument(error.what()));
    }
  }

  void log_greeting(std::string_view text) {
    if (greetings_logged_ == max_logged_greetings) return;
    ++greetings_logged_;
    log::info("{} says {}", link().address(), quote(text));
  }

  bool handle_account(Fields fields) {
    if (request_ == request::sign_up || request_ == request::log_in) {
      const std::string name = fields.next();
      ask([&](const Request& caller) {
        if (request_ == request::sign_up) return services().auth.sign_up(caller, {name, fields.rest()});
        services().auth.log_in(caller, {name, fields.rest()});
      });
    } else if (request_ == request::characters) {
      ask_as_account([](const Request& caller) { Characters::list(caller, {game_name}); });
    } else if (request_ == request::create) {
      const Data creation = encode(game::Arpg::Creation{});
      ask_as_account(
          [&](const Request& caller) { Characters::create(caller, {{{game_name}, fields.rest()}, creation}); });
    } else if (request_ == request::choose) {
      ask_as_account([&](const Request& caller) { services().characters.enter(caller, {{game_name}, fields.rest()}); });
    } else if (request_ == request::leave) {
      ask([](const Request& caller) { services::members::act(caller, match::Leave{}); });
    } else {
      return false;
    }
    return true;
  }

  bool handle_lists() {
    if (request_ == request::bag) {
      if (!translator_) {
        answer(not_in_room());
        return true;
      }
      put_bag(link().output(), translator_->hero());
    } else if (request_ == request::map) {
      put_map(link().output(), tables());
    } else if (request_ == request::skills) {
      put_skills(link().output(), tables());
    } else if (request_ == request::wares) {
      put_wares(link().output(), tables());
    } else {
      return false;
    }
    answer({});
    return true;
  }

  bool handle_world(Fields fields) {
    if (request_ == request::chat) {
      ask([&](const Request& caller) { services().chat.say(caller, {fields.rest()}); });
      return true;
    }
    const std::optional<game::Arpg::Command> command = command_in(request_, fields);
    if (command) ask([&](const Request& caller) { services::members::act(caller, match::Act{encode(*command)}); });
    return command.has_value();
  }

  game::Tables tables() const {
    const Rules& rules = *context().games.at(game_name);
    return parlor::decode<game::Tables>(
        rules.answer(game::TablesQuery::name, encode(game::TablesQuery{}).node())->node());
  }

  void ask(const Operation& operation) {
    call(operation, [this](const Verdict& refusal) {
      if (!refusal && request_ == request::characters) put_characters(link().output(), result());
      answer(refusal);
    });
  }

  /// A guest of this dialect could never come back for its characters.
  void ask_as_account(const Operation& operation) {
    if (session().identity()->who.guest) return answer(Refusal{"unauthenticated", "register or log in first"});
    ask(operation);
  }

  void answer(const Verdict& refusal) {
    if (!refusal) return put(link().output(), request_, "ok");
    trace(*refusal);
    put(link().output(), request_, refusal->code, refusal->message);
  }

  void on_view(Node view, bool first) override {
    if (first) translator_.emplace();
    translator_->see_whole(view, link().output());
  }

  void on_notice(const Notice& notice) override {
    if (translator_ && link().takes_output()) translator_->see(notice, link().output());
  }

  void on_left(std::string_view reason) override {
    translator_.reset();
    put(link().output(), news::left, reason);
  }

  /// The client does not notice a closed socket.
  void say_goodbye(const Refusal& reason) override {
    if (!is_framing_alone()) put(link().output(), news::goodbye, reason.code, reason.message);
  }

  Code request_;                          // This request is being answered.
  std::optional<Translator> translator_;  // It exists while the client is in the world.
  int greetings_logged_ = 0;
};

}  // namespace

constinit const services::handlers::Framing framing{"arpg", split, join_frame, true};

std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context) {
  link.count_as_player("arpg", "the arpg dialect");
  link.allow_silence();
  return std::make_unique<Frontend>(link, context);
}

}  // namespace parlor::dialects::arpg

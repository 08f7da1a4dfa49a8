#include "frontends/dialects/landlord/frontend.h"

#include <boost/locale/encoding_utf.hpp>
#include <list>

#include "base/log.h"
#include "frontends/dialects/dialect_link.h"
#include "frontends/dialects/landlord/translator.h"
#include "services/players/names.h"

namespace parlor::dialects::landlord {
namespace {

using doudizhu::DouDizhu;

DialectMessage split(std::string_view frame) {
  const Message message = decode(frame);
  return {static_cast<int>(message.type), message.text.value_or("")};
}

std::string join_frame(const DialectMessage& message) {
  if (message.code.module) throw BadValue("a landlord code is one number");
  std::string frame = encode(Message{static_cast<Type>(message.code.number), message.text});
  if (frame.size() > client_buffer_size) throw BadValue("a frame above 512 bytes would leave a landlord client deaf");
  return frame;
}

constexpr session::FrontendPolicy policy{
    .rooms = {}, .members = {.can_resume = false, .whole_views = true}, .dialect = "landlord"};

// Frames that come closer together race in the client's receive loop, which then loses or repeats them.
constexpr Millis pace_ms = 100;
// With more frames waiting, requests are held and player lists replace one another. So only the moves of one game can
// still be added.
constexpr std::size_t max_lag_frames = 8;
constexpr std::size_t max_authors_frames = 256;  // Other players can make a handler send faster than the pace.

std::string first_characters(const std::string& text, std::size_t count) {
  using boost::locale::conv::utf_to_utf;
  return utf_to_utf<char>(utf_to_utf<char32_t>(text).substr(0, count));
}

class Frontend final : public DialectLink {
 public:
  Frontend(net::Link& link, const DialectContext& context) : DialectLink(link, context, policy, &framing) {}

 private:
  std::optional<std::size_t> frame_size(std::string_view input) const override { return landlord::frame_size(input); }

  void handle(std::string_view frame) override {
    Message request;
    try {
      request = decode(frame);
    } catch (const BadValue& error) {
      return skip(error.what());
    }
    if (log::trace) {
      const bool names_cards = request.type == Type::send_cards;
      log::trace("{} > {}", link().address(), describe(names_cards ? Message{request.type, "***"} : request));
    }
    const std::string text = request.text.value_or("");
    if (!translator_) {
      if (request.type == Type::request_join) return join(text);
      return pass_on(frame, "the sender has no seat");
    }
    switch (request.type) {
      case Type::request_join: return send({translator_->own_record(Type::agree_join)});
      case Type::ready_begin: return get_ready();
      case Type::send_cards:
        if (translator_->autoplay()) return take_seat_back_and_play(text);
        return play(text);
      case Type::my_message: return send({translator_->own_record(Type::my_message)});
      case Type::desktop_cards: return send({translator_->play_to_beat()});
      default: return pass_on(frame, "that type is not a request");
    }
  }

  /// Any name is accepted. If Parlor cannot show it to others, the guest keeps its old name.
  void join(const std::string& name) {
    call(
        [&](const Request& caller) {
          services().auth.sign_in_as_guest(caller, {first_characters(name, services::players::max_name_characters)});
        },
        [this](const Verdict&) { find_room(); });
  }

  // When they succeed, the calls below are answered by the translator, along with everyone else in the room.
  void find_room() {
    const match::RoomRequest wanted{std::string(DouDizhu::info.name),
                                    parlor::encode(DouDizhu::Options{.bidding = doudizhu::Bidding::none})};
    call([&](const Request& caller) { services().lobby.join_or_create(caller, {wanted}); },
         [this](const Verdict& refusal) {
           if (refusal) link().close(*refusal);
         });
  }

  void get_ready() {
    if (translator_->ready()) return send({translator_->all_players()});
    act(match::SetReady{});
  }

  void play(const std::string& text) {
    const std::optional<doudizhu::Cards> cards = parse_cards(text);
    if (!cards) return refuse_play({"bad_argument", "expected card ids joined by commas"});
    const DouDizhu::Command move = cards->empty() ? DouDizhu::Command(doudizhu::Pass{}) : doudizhu::Play{*cards};
    act(match::Act{parlor::encode(move)}, [this](const Verdict& refusal) {
      if (refusal) refuse_play(*refusal);
    });
  }

  /// The client cannot ask for autoplay to end, and a bot is too quick for it to get a legal move in first.
  void take_seat_back_and_play(const std::string& text) {
    act(match::SetAutoplay{false}, [this, text](const Verdict&) { play(text); });
  }

  void refuse_play(const Refusal& refusal) {
    trace(refusal);
    if (translator_) send(translator_->refusal_of_play());
  }

  void on_view(Node view, bool first) override {
    if (first) translator_.emplace();
    send(translator_->see(view));
  }

  void on_left(std::string_view /*reason*/) override {
    send(translator_->farewell());
    translator_.reset();
  }

  void send_frame(std::string_view frame) override {
    if (authors_frames_.size() < max_authors_frames) authors_frames_.push_back(decode(frame));
    write_next();
  }

  void send(const Translator::Messages& messages) {
    for (const Message& message : messages) {
      const bool outdates_last = message.type == Type::all_players && outbox_.size() >= max_lag_frames &&
                                 outbox_.back().type == Type::all_players;
      if (outdates_last) {
        outbox_.back() = message;
      } else {
        outbox_.push_back(message);
      }
    }
    write_next();
  }

  void write_next() {
    std::list<Message>& waiting = outbox_.empty() ? authors_frames_ : outbox_;
    if (!pace_.running() && !waiting.empty() && link().open()) {
      link().output() += encode(waiting.front());
      waiting.pop_front();
      pace_.start(link().loop(), pace_ms);
    }
    hold_requests(outbox_.size() > max_lag_frames);
  }

  std::optional<Translator> translator_;  // It exists while the client has a seat.
  std::list<Message> outbox_;
  std::list<Message> authors_frames_;
  net::Timer pace_{[this] { link().guard([this] { write_next(); }); }};
};

}  // namespace

constinit const services::handlers::Framing framing{"landlord", split, join_frame};

std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context) {
  link.count_as_player("landlord", "the landlord dialect");
  link.allow_silence();
  return std::make_unique<Frontend>(link, context);
}

}  // namespace parlor::dialects::landlord

#include "cluster/messenger.h"

#include "base/inspect.h"

namespace parlor::cluster {
namespace {

constexpr Millis answer_timeout_ms = 1000;

struct WireMessage {
  static constexpr bool packed = true;
  std::string message_name;
  Revision revision = 0;
  Data message;
};
PARLOR_FIELDS(WireMessage, message_name, revision, message)

struct Asked {
  static constexpr std::string_view name = "ask";
  std::uint64_t inquiry = 0;
  std::string question_name;
  Data question;
};
PARLOR_FIELDS(Asked, inquiry, question_name, question)

struct Answered {
  static constexpr std::string_view name = "answer";
  std::uint64_t inquiry = 0;
  std::optional<Data> answer;
};
PARLOR_FIELDS(Answered, inquiry, answer)

}  // namespace

Messenger::Messenger(net::Loop& loop, NodeBus& node_bus)
    : loop_(loop),
      node_bus_(node_bus),
      here_{node_bus.node(), static_cast<std::uint32_t>(loop.index())},
      streams_(loop, node_bus, [this](LoopAddress from, std::string_view bytes) { receive_remote(from, bytes); }) {
  node_bus.messengers.add(loop, *this);
  on<Asked>([this](const Asked& asked, const Envelope& envelope) {
    const OnAnswer respond = [this, asker = envelope.from, inquiry = asked.inquiry](const std::optional<Data>& answer) {
      send(asker, Answered{inquiry, answer});
    };
    const auto found = question_handlers_.find(asked.question_name);
    if (found == question_handlers_.end()) {
      respond(std::nullopt);
    } else {
      found->second(asked.question.node(), respond);
    }
  });
  on<Answered>(
      [this](const Answered& answered, const Envelope&) { finish_question(answered.inquiry, answered.answer); });
}

std::size_t Messenger::next_slot() {
  static std::size_t slots = 0;
  return slots++;
}

std::vector<LoopAddress> Messenger::everywhere() const {
  std::vector<LoopAddress> addresses;
  for (const NodeInfo& node : map_->nodes) {
    for (std::uint32_t loop = 0; loop < node.loops; ++loop) addresses.push_back({node.id, loop});
  }
  return addresses;
}

std::vector<LoopAddress> Messenger::one_loop_a_node() const {
  std::vector<LoopAddress> addresses;
  for (const NodeInfo& node : map_->nodes) addresses.push_back(node.place_of(here_.loop));
  return addresses;
}

void Messenger::send_remote(LoopAddress to, std::string_view name, const Data& message) {
  std::string& bytes = detail::scratch_buffer();
  Writer(bytes).list(3).text(name).integer(map_->revision).value(message.node());
  streams_.send(to, bytes);
}

void Messenger::receive_remote(LoopAddress from, std::string_view bytes) {
  if (!is_one_value(bytes)) return node_bus_.count_malformed("a letter is not MessagePack");
  const std::optional<WireMessage> wire = read<WireMessage>(Node(bytes));
  if (!wire) return;
  const auto decoder = decoders_.find(wire->message_name);
  if (decoder == decoders_.end()) return node_bus_.count_malformed("nobody here takes that kind of letter");
  try {
    decoder->second(wire->message.node(), {from, wire->revision});
  } catch (const BadValue& error) {
    node_bus_.count_malformed(error.what());
  }
}

void Messenger::send_question(LoopAddress to, std::string_view name, Data question, bool may_time_out,
                              OnAnswer on_answer) {
  if (!map_->find(to.node)) return on_answer(std::nullopt);
  const std::uint64_t number = ++questions_sent_;
  OpenQuestion& inquiry = open_questions_.emplace(number, OpenQuestion{to.node, std::move(on_answer)}).first->second;
  if (may_time_out && to.node != here_.node) {
    inquiry.timeout = std::make_unique<net::TaskTimer>([this, number] { finish_question(number, std::nullopt); });
    inquiry.timeout->start(loop_, answer_timeout_ms);
  }
  send(to, Asked{number, std::string(name), std::move(question)});
}

void Messenger::finish_question(std::uint64_t inquiry, const std::optional<Data>& answer) {
  if (const auto open = open_questions_.extract(inquiry)) open.mapped().on_answer(answer);
}

void Messenger::take_newest_map() {
  const std::shared_ptr<const Map> before = std::exchange(map_, node_bus_.map());
  streams_.follow(map_);
  if (map_->revision == before->revision) return;
  homes_ = map_->homes();
  for (const auto& follow : map_listeners_) follow({*before, *map_});

  std::vector<std::uint64_t> unanswerable;
  for (const auto& [number, inquiry] : open_questions_) {
    if (!map_->find(inquiry.node)) unanswerable.push_back(number);
  }
  for (const std::uint64_t number : unanswerable) finish_question(number, std::nullopt);
  streams_.receive_early_packets();
}

}  // namespace parlor::cluster

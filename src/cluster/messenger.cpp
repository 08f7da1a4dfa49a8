#include "cluster/messenger.h"

#include "base/inspect.h"

namespace parlor::cluster {
namespace {

constexpr Millis inquiry_patience_ms = 1000;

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
      streams_(loop, node_bus, [this](LoopAddress from, std::string_view bytes) { open_mail(from, bytes); }) {
  node_bus.messengers.add(loop, *this);
  on<Asked>([this](const Asked& asked, const Envelope& envelope) {
    const Hear respond = [this, asker = envelope.from, inquiry = asked.inquiry](const std::optional<Data>& answer) {
      send(asker, Answered{inquiry, answer});
    };
    const auto respondent = respondents_.find(asked.question_name);
    respondent == respondents_.end() ? respond(std::nullopt) : respondent->second(asked.question.node(), respond);
  });
  on<Answered>([this](const Answered& answered, const Envelope&) { conclude(answered.inquiry, answered.answer); });
}

std::size_t Messenger::next_slot() {
  static std::size_t slots = 0;
  return slots++;
}

std::vector<LoopAddress> Messenger::everywhere() const {
  std::vector<LoopAddress> places;
  for (const NodeInfo& node : map_->nodes) {
    for (std::uint32_t loop = 0; loop < node.loops; ++loop) places.push_back({node.id, loop});
  }
  return places;
}

std::vector<LoopAddress> Messenger::one_loop_a_node() const {
  std::vector<LoopAddress> places;
  for (const NodeInfo& node : map_->nodes) places.push_back(node.place_of(here_.loop));
  return places;
}

void Messenger::mail(LoopAddress to, std::string_view name, const Data& message) {
  std::string& envelope = detail::scratch_buffer();
  Writer(envelope).list(3).text(name).integer(map_->revision).value(message.node());
  streams_.send(to, envelope);
}

void Messenger::open_mail(LoopAddress from, std::string_view bytes) {
  if (!is_one_value(bytes)) return node_bus_.count_malformed("a letter is not MessagePack");
  const std::optional<WireMessage> envelope = read<WireMessage>(Node(bytes));
  if (!envelope) return;
  const auto reader = readers_.find(envelope->message_name);
  if (reader == readers_.end()) return node_bus_.count_malformed("nobody here takes that kind of letter");
  try {
    reader->second(envelope->message.node(), {from, envelope->revision});
  } catch (const BadValue& error) {
    node_bus_.count_malformed(error.what());
  }
}

void Messenger::inquire(LoopAddress to, std::string_view name, Data question, bool may_lapse, Hear hear) {
  if (!map_->find(to.node)) return hear(std::nullopt);
  const std::uint64_t number = ++inquiries_made_;
  Inquiry& inquiry = inquiries_.emplace(number, Inquiry{to.node, std::move(hear)}).first->second;
  if (may_lapse && to.node != here_.node) {
    inquiry.patience = std::make_unique<net::TaskTimer>([this, number] { conclude(number, std::nullopt); });
    inquiry.patience->start(loop_, inquiry_patience_ms);
  }
  send(to, Asked{number, std::string(name), std::move(question)});
}

void Messenger::conclude(std::uint64_t inquiry, const std::optional<Data>& answer) {
  if (const auto open = inquiries_.extract(inquiry)) open.mapped().hear(answer);
}

void Messenger::take_newest_map() {
  const std::shared_ptr<const Map> before = std::exchange(map_, node_bus_.map());
  streams_.follow(map_);
  if (map_->revision == before->revision) return;
  homes_ = map_->homes();
  for (const auto& follow : followers_) follow({*before, *map_});

  std::vector<std::uint64_t> unanswerable;
  for (const auto& [number, inquiry] : inquiries_) {
    if (!map_->find(inquiry.node)) unanswerable.push_back(number);
  }
  for (const std::uint64_t number : unanswerable) conclude(number, std::nullopt);
  streams_.receive_early_packets();
}

}  // namespace parlor::cluster

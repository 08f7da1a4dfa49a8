#include "cluster/exchange.h"

#include "base/inspect.h"

namespace parlor::cluster {
namespace {

constexpr Millis inquiry_patience_ms = 1000;

struct Envelope {
  static constexpr bool packed = true;
  std::string letter_name;
  Revision revision = 0;
  Data letter;
};
PARLOR_FIELDS(Envelope, letter_name, revision, letter)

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

Exchange::Exchange(net::Loop& loop, Junction& junction)
    : loop_(loop),
      junction_(junction),
      here_{junction.node(), static_cast<std::uint32_t>(loop.index())},
      trunk_(loop, junction, [this](Place from, std::string_view message) { open_mail(from, message); }) {
  junction.exchanges.add(loop, *this);
  on<Asked>([this](const Asked& asked, const Postmark& mark) {
    const Hear respond = [this, asker = mark.from, inquiry = asked.inquiry](const std::optional<Data>& answer) {
      send(asker, Answered{inquiry, answer});
    };
    const auto respondent = respondents_.find(asked.question_name);
    respondent == respondents_.end() ? respond(std::nullopt) : respondent->second(asked.question.node(), respond);
  });
  on<Answered>([this](const Answered& answered, const Postmark&) { conclude(answered.inquiry, answered.answer); });
}

std::size_t Exchange::next_slot() {
  static std::size_t slots = 0;
  return slots++;
}

std::vector<Place> Exchange::everywhere() const {
  std::vector<Place> places;
  for (const NodeCard& node : map_->nodes) {
    for (std::uint32_t loop = 0; loop < node.loops; ++loop) places.push_back({node.id, loop});
  }
  return places;
}

std::vector<Place> Exchange::one_loop_a_node() const {
  std::vector<Place> places;
  for (const NodeCard& node : map_->nodes) places.push_back(node.place_of(here_.loop));
  return places;
}

void Exchange::mail(Place to, std::string_view name, const Data& letter) {
  std::string& envelope = detail::scratch_buffer();
  Writer(envelope).list(3).text(name).integer(map_->revision).value(letter.node());
  trunk_.send(to, envelope);
}

void Exchange::open_mail(Place from, std::string_view message) {
  if (!is_one_value(message)) return junction_.count_malformed("a letter is not MessagePack");
  const std::optional<Envelope> envelope = read<Envelope>(Node(message));
  if (!envelope) return;
  const auto reader = readers_.find(envelope->letter_name);
  if (reader == readers_.end()) return junction_.count_malformed("nobody here takes that kind of letter");
  try {
    reader->second(envelope->letter.node(), {from, envelope->revision});
  } catch (const BadValue& error) {
    junction_.count_malformed(error.what());
  }
}

void Exchange::inquire(Place to, std::string_view name, Data question, bool may_lapse, Hear hear) {
  if (!map_->find(to.node)) return hear(std::nullopt);
  const std::uint64_t number = ++inquiries_made_;
  Inquiry& inquiry = inquiries_.emplace(number, Inquiry{to.node, std::move(hear)}).first->second;
  if (may_lapse && to.node != here_.node) {
    inquiry.patience = std::make_unique<net::TaskTimer>([this, number] { conclude(number, std::nullopt); });
    inquiry.patience->start(loop_, inquiry_patience_ms);
  }
  send(to, Asked{number, std::string(name), std::move(question)});
}

void Exchange::conclude(std::uint64_t inquiry, const std::optional<Data>& answer) {
  if (const auto open = inquiries_.extract(inquiry)) open.mapped().hear(answer);
}

void Exchange::take_newest_map() {
  const std::shared_ptr<const Map> before = std::exchange(map_, junction_.map());
  trunk_.follow(map_);
  if (map_->revision == before->revision) return;
  homes_ = map_->homes();
  for (const auto& follow : followers_) follow({*before, *map_});

  std::vector<std::uint64_t> unanswerable;
  for (const auto& [number, inquiry] : inquiries_) {
    if (!map_->find(inquiry.node)) unanswerable.push_back(number);
  }
  for (const std::uint64_t number : unanswerable) conclude(number, std::nullopt);
  trunk_.receive_early_packets();
}

}  // namespace parlor::cluster

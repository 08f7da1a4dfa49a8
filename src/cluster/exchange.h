#pragma once

#include "cluster/trunk.h"

namespace parlor::cluster {

struct Postmark {
  Place from;
  Revision revision = 0;  // of the sender's map; the receiver's is never older
};

/// One loop's way to every other, on this node or another. A letter is a struct with a field list and a
/// `static constexpr std::string_view name`; a question is a letter that also names its `Answer` type.
///
/// Letters from one loop to another arrive once and in order, for as long as both nodes are in the map. Within a node
/// they are not encoded, and within a loop they are handled at once.
class Exchange {
 public:
  template <class Question>
  using Respond = std::function<void(const typename Question::Answer&)>;

  Exchange(net::Loop& loop, Junction& junction);

  net::Loop& loop() const { return loop_; }
  Junction& junction() const { return junction_; }
  Place here() const { return here_; }
  bool clustered() const { return here_.node != 0; }
  const Map& map() const { return *map_; }
  const std::vector<Place>& homes() const { return homes_; }
  bool is_current(const Postmark& mark) const { return mark.revision == map_->revision; }
  Trunk& trunk() { return trunk_; }

  // These three come before the loops start.
  template <class Letter>
  void on(std::function<void(Letter&, const Postmark&)> handle);
  /// It may respond later.
  template <class Question>
  void on_question(std::function<void(const Question&, const Respond<Question>&)> handle);
  /// For each new revision of the map.
  void on_change(std::function<void(const MapChange&)> follow) { followers_.push_back(std::move(follow)); }

  template <class Letter>
  void send(Place to, Letter letter);
  template <class Letter>
  void send_all(const Letter& letter) {
    for (const Place place : everywhere()) send(place, letter);
  }

  /// `then` hears nothing if that node goes first, or takes no such question.
  template <class Question>
  void ask(Place to, const Question& question, std::function<void(std::optional<typename Question::Answer>)> then);
  /// `then` hears the answers that come, in no order. Another node has a second for its own.
  template <class Question>
  void ask_each(const std::vector<Place>& places, const Question& question,
                std::function<void(std::vector<typename Question::Answer>)> then);
  template <class Question>
  void ask_all(const Question& question, std::function<void(std::vector<typename Question::Answer>)> then) {
    ask_each(everywhere(), question, std::move(then));
  }
  std::vector<Place> everywhere() const;
  /// For what the loops of a node share.
  std::vector<Place> one_loop_a_node() const;

  // For the junction.
  void take_newest_map();
  void receive(Packet packet) { trunk_.receive(std::move(packet)); }
  std::atomic<std::size_t> unread_bytes = 0;  // of packets that are posted to the loop

 private:
  template <class Letter>
  using Handler = std::function<void(Letter&, const Postmark&)>;
  using Hear = std::function<void(const std::optional<Data>& answer)>;

  struct Inquiry {
    NodeId node;
    Hear hear;
    std::unique_ptr<net::TaskTimer> patience{};
  };

  static std::size_t next_slot();
  template <class Letter>
  static inline const std::size_t slot_of = next_slot();
  template <class Letter>
  const Handler<Letter>& handler() const {
    return *static_cast<const Handler<Letter>*>(handlers_[slot_of<Letter>].get());
  }

  template <class T>
  std::optional<T> read(Node node) const {
    try {
      return decode<T>(node);
    } catch (const BadValue& error) {
      return junction_.count_malformed(error.what()), std::nullopt;
    }
  }

  Postmark postmark() const { return {here_, map_->revision}; }
  void mail(Place to, std::string_view name, const Data& letter);
  void open_mail(Place from, std::string_view message);
  void inquire(Place to, std::string_view name, Data question, bool may_lapse, Hear hear);
  void conclude(std::uint64_t inquiry, const std::optional<Data>& answer);

  net::Loop& loop_;
  Junction& junction_;
  Place here_;
  std::shared_ptr<const Map> map_ = junction_.map();
  std::vector<std::shared_ptr<const void>> handlers_;  // by slot
  std::vector<Place> homes_ = map_->homes();
  std::map<std::string_view, std::function<void(Node letter, const Postmark&)>> readers_;
  std::map<std::string_view, std::function<void(Node question, const Hear&)>> respondents_;
  std::vector<std::function<void(const MapChange&)>> followers_;
  std::map<std::uint64_t, Inquiry> inquiries_;
  std::uint64_t inquiries_made_ = 0;
  Trunk trunk_;
};

template <class Letter>
void Exchange::on(std::function<void(Letter&, const Postmark&)> handle) {
  handlers_.resize(std::max(handlers_.size(), slot_of<Letter> + 1));
  handlers_[slot_of<Letter>] = std::make_shared<const Handler<Letter>>(std::move(handle));
  readers_[Letter::name] = [this](Node encoded, const Postmark& mark) {
    auto letter = decode<Letter>(encoded);
    handler<Letter>()(letter, mark);
  };
}

template <class Question>
void Exchange::on_question(std::function<void(const Question&, const Respond<Question>&)> handle) {
  respondents_[Question::name] = [this, handle = std::move(handle)](Node encoded, const Hear& hear) {
    const std::optional<Question> question = read<Question>(encoded);
    if (!question) return hear(std::nullopt);
    handle(*question, [hear](const typename Question::Answer& answer) { hear(encode(answer)); });
  };
}

template <class Letter>
void Exchange::send(Place to, Letter letter) {
  if (to == here_) return handler<Letter>()(letter, postmark());
  if (to.node != here_.node) return mail(to, Letter::name, encode(letter));
  junction_.exchanges.visit(loop_, to.loop, [letter = std::move(letter), mark = postmark()](Exchange& there) mutable {
    if (mark.revision > there.map_->revision) there.take_newest_map();
    there.handler<Letter>()(letter, mark);
  });
}

template <class Question>
void Exchange::ask(Place to, const Question& question,
                   std::function<void(std::optional<typename Question::Answer>)> then) {
  inquire(to, Question::name, encode(question), false, [this, then = std::move(then)](const std::optional<Data>& data) {
    then(data ? read<typename Question::Answer>(data->node()) : std::nullopt);
  });
}

template <class Question>
void Exchange::ask_each(const std::vector<Place>& places, const Question& question,
                        std::function<void(std::vector<typename Question::Answer>)> then) {
  using Answer = typename Question::Answer;
  struct Gathering {
    std::size_t awaited;
    std::function<void(std::vector<Answer>)> then;
    std::vector<Answer> answers{};
  };
  if (places.empty()) return then({});
  const auto gathering = std::make_shared<Gathering>(Gathering{places.size(), std::move(then)});
  for (const Place place : places) {
    inquire(place, Question::name, encode(question), true, [this, gathering](const std::optional<Data>& data) {
      if (std::optional<Answer> answer = data ? read<Answer>(data->node()) : std::nullopt)
        gathering->answers.push_back(std::move(*answer));
      if (--gathering->awaited == 0) gathering->then(std::move(gathering->answers));
    });
  }
}

}  // namespace parlor::cluster

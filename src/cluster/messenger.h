#pragma once

#include "cluster/peer_streams.h"

namespace parlor::cluster {

struct Envelope {
  LoopAddress from;
  Revision revision = 0;  // of the sender's map; the receiver's is never older
};

/// One loop's way to every other, on this node or another. A message is a struct with a field list and a
/// `static constexpr std::string_view name`; a question is a message that also names its `Answer` type.
///
/// Messages from one loop to another arrive once and in order, for as long as both nodes are in the map. Within a node
/// they are not encoded, and within a loop they are handled at once.
class Messenger {
 public:
  template <class Question>
  using Respond = std::function<void(const typename Question::Answer&)>;

  Messenger(net::Loop& loop, NodeBus& node_bus);

  net::Loop& loop() const { return loop_; }
  NodeBus& node_bus() const { return node_bus_; }
  LoopAddress here() const { return here_; }
  bool clustered() const { return here_.node != 0; }
  const Map& map() const { return *map_; }
  const std::vector<LoopAddress>& homes() const { return homes_; }
  bool is_current(const Envelope& envelope) const { return envelope.revision == map_->revision; }
  PeerStreams& streams() { return streams_; }

  // These three come before the loops start.
  template <class Message>
  void on(std::function<void(Message&, const Envelope&)> handle);
  /// It may respond later.
  template <class Question>
  void on_question(std::function<void(const Question&, const Respond<Question>&)> handle);
  /// For each new revision of the map.
  void on_change(std::function<void(const MapChange&)> follow) { followers_.push_back(std::move(follow)); }

  template <class Message>
  void send(LoopAddress to, Message message);
  template <class Message>
  void send_all(const Message& message) {
    for (const LoopAddress place : everywhere()) send(place, message);
  }

  /// `then` hears nothing if that node goes first, or takes no such question.
  template <class Question>
  void ask(LoopAddress to, const Question& question,
           std::function<void(std::optional<typename Question::Answer>)> then);
  /// `then` hears the answers that come, in no order. Another node has a second for its own.
  template <class Question>
  void ask_each(const std::vector<LoopAddress>& places, const Question& question,
                std::function<void(std::vector<typename Question::Answer>)> then);
  template <class Question>
  void ask_all(const Question& question, std::function<void(std::vector<typename Question::Answer>)> then) {
    ask_each(everywhere(), question, std::move(then));
  }
  std::vector<LoopAddress> everywhere() const;
  /// For what the loops of a node share.
  std::vector<LoopAddress> one_loop_a_node() const;

  // For the node_bus.
  void take_newest_map();
  void receive(Packet packet) { streams_.receive(std::move(packet)); }
  std::atomic<std::size_t> unread_bytes = 0;  // of packets that are posted to the loop

 private:
  template <class Message>
  using Handler = std::function<void(Message&, const Envelope&)>;
  using Hear = std::function<void(const std::optional<Data>& answer)>;

  struct Inquiry {
    NodeId node;
    Hear hear;
    std::unique_ptr<net::TaskTimer> patience{};
  };

  static std::size_t next_slot();
  template <class Message>
  static inline const std::size_t slot_of = next_slot();
  template <class Message>
  const Handler<Message>& handler() const {
    return *static_cast<const Handler<Message>*>(handlers_[slot_of<Message>].get());
  }

  template <class T>
  std::optional<T> read(Node node) const {
    try {
      return decode<T>(node);
    } catch (const BadValue& error) {
      return node_bus_.count_malformed(error.what()), std::nullopt;
    }
  }

  Envelope envelope() const { return {here_, map_->revision}; }
  void mail(LoopAddress to, std::string_view name, const Data& message);
  void open_mail(LoopAddress from, std::string_view message);
  void inquire(LoopAddress to, std::string_view name, Data question, bool may_lapse, Hear hear);
  void conclude(std::uint64_t inquiry, const std::optional<Data>& answer);

  net::Loop& loop_;
  NodeBus& node_bus_;
  LoopAddress here_;
  std::shared_ptr<const Map> map_ = node_bus_.map();
  std::vector<std::shared_ptr<const void>> handlers_;  // by slot
  std::vector<LoopAddress> homes_ = map_->homes();
  std::map<std::string_view, std::function<void(Node message, const Envelope&)>> readers_;
  std::map<std::string_view, std::function<void(Node question, const Hear&)>> respondents_;
  std::vector<std::function<void(const MapChange&)>> followers_;
  std::map<std::uint64_t, Inquiry> inquiries_;
  std::uint64_t inquiries_made_ = 0;
  PeerStreams streams_;
};

template <class Message>
void Messenger::on(std::function<void(Message&, const Envelope&)> handle) {
  handlers_.resize(std::max(handlers_.size(), slot_of<Message> + 1));
  handlers_[slot_of<Message>] = std::make_shared<const Handler<Message>>(std::move(handle));
  readers_[Message::name] = [this](Node encoded, const Envelope& envelope) {
    auto message = decode<Message>(encoded);
    handler<Message>()(message, envelope);
  };
}

template <class Question>
void Messenger::on_question(std::function<void(const Question&, const Respond<Question>&)> handle) {
  respondents_[Question::name] = [this, handle = std::move(handle)](Node encoded, const Hear& hear) {
    const std::optional<Question> question = read<Question>(encoded);
    if (!question) return hear(std::nullopt);
    handle(*question, [hear](const typename Question::Answer& answer) { hear(encode(answer)); });
  };
}

template <class Message>
void Messenger::send(LoopAddress to, Message message) {
  if (to == here_) return handler<Message>()(message, envelope());
  if (to.node != here_.node) return mail(to, Message::name, encode(message));
  node_bus_.messengers.visit(loop_, to.loop,
                             [message = std::move(message), envelope = envelope()](Messenger& there) mutable {
                               if (envelope.revision > there.map_->revision) there.take_newest_map();
                               there.handler<Message>()(message, envelope);
                             });
}

template <class Question>
void Messenger::ask(LoopAddress to, const Question& question,
                    std::function<void(std::optional<typename Question::Answer>)> then) {
  inquire(to, Question::name, encode(question), false, [this, then = std::move(then)](const std::optional<Data>& data) {
    then(data ? read<typename Question::Answer>(data->node()) : std::nullopt);
  });
}

template <class Question>
void Messenger::ask_each(const std::vector<LoopAddress>& places, const Question& question,
                         std::function<void(std::vector<typename Question::Answer>)> then) {
  using Answer = typename Question::Answer;
  struct Gathering {
    std::size_t awaited;
    std::function<void(std::vector<Answer>)> then;
    std::vector<Answer> answers{};
  };
  if (places.empty()) return then({});
  const auto gathering = std::make_shared<Gathering>(Gathering{places.size(), std::move(then)});
  for (const LoopAddress place : places) {
    inquire(place, Question::name, encode(question), true, [this, gathering](const std::optional<Data>& data) {
      if (std::optional<Answer> answer = data ? read<Answer>(data->node()) : std::nullopt)
        gathering->answers.push_back(std::move(*answer));
      if (--gathering->awaited == 0) gathering->then(std::move(gathering->answers));
    });
  }
}

}  // namespace parlor::cluster

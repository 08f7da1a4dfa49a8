#pragma once

#include "cluster/peer_streams.h"

namespace parlor::cluster {

struct Envelope {
  LoopAddress from;
  Revision revision = 0;  // This is the revision of the sender's map. The receiver's map is never older.
};

/// Sends messages from one loop to every other loop, on this node or another. A message is a struct with a field list
/// and a `static constexpr std::string_view name`. A question is a message that also names its `Answer` type.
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

  const Map& map() const { return *map_; }
  const std::vector<LoopAddress>& homes() const { return homes_; }
  bool is_current(const Envelope& envelope) const { return envelope.revision == map_->revision; }
  PeerStreams& streams() { return streams_; }

  // Call these three before the loops start.
  template <class Message>
  void on(std::function<void(Message&, const Envelope&)> handle);
  /// The handler may respond later.
  template <class Question>
  void on_question(std::function<void(const Question&, const Respond<Question>&)> handle);
  /// `follow` is called for each new revision of the map.
  void on_change(std::function<void(const MapChange&)> follow) { map_listeners_.push_back(std::move(follow)); }

  template <class Message>
  void send(LoopAddress to, Message message);
  template <class Message>
  void send_all(const Message& message) {
    for (const LoopAddress address : everywhere()) send(address, message);
  }

  /// `then` gets an empty answer if that node leaves the map first, or has no handler for the question.
  template <class Question>
  void ask(LoopAddress to, const Question& question,
           std::function<void(std::optional<typename Question::Answer>)> then);
  /// `then` gets the answers that arrive, in any order. Another node has one second to answer.
  template <class Question>
  void ask_each(const std::vector<LoopAddress>& addresses, const Question& question,
                std::function<void(std::vector<typename Question::Answer>)> then);
  template <class Question>
  void ask_all(const Question& question, std::function<void(std::vector<typename Question::Answer>)> then) {
    ask_each(everywhere(), question, std::move(then));
  }
  std::vector<LoopAddress> everywhere() const;
  /// Use this to reach something that all loops of a node share.
  std::vector<LoopAddress> one_loop_a_node() const;

  // The NodeBus uses these.
  void take_newest_map();
  void receive(Packet packet) { streams_.receive(std::move(packet)); }
  std::atomic<std::size_t> unread_bytes = 0;  // This is the size of the packets that are posted to the loop.

 private:
  template <class Message>
  using Handler = std::function<void(Message&, const Envelope&)>;
  using OnAnswer = std::function<void(const std::optional<Data>& answer)>;

  struct OpenQuestion {
    NodeId node;
    OnAnswer on_answer;
    std::unique_ptr<net::TaskTimer> timeout{};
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
      node_bus_.count_malformed(error.what());
      return std::nullopt;
    }
  }

  Envelope envelope() const { return {here_, map_->revision}; }
  void send_remote(LoopAddress to, std::string_view name, const Data& message);
  void receive_remote(LoopAddress from, std::string_view message);
  void send_question(LoopAddress to, std::string_view name, Data question, bool may_time_out, OnAnswer on_answer);
  void finish_question(std::uint64_t inquiry, const std::optional<Data>& answer);

  net::Loop& loop_;
  NodeBus& node_bus_;
  LoopAddress here_;
  std::shared_ptr<const Map> map_ = node_bus_.map();
  std::vector<std::shared_ptr<const void>> handlers_;  // It is indexed by slot.
  std::vector<LoopAddress> homes_ = map_->homes();
  std::map<std::string_view, std::function<void(Node message, const Envelope&)>> decoders_;
  std::map<std::string_view, std::function<void(Node question, const OnAnswer&)>> question_handlers_;
  std::vector<std::function<void(const MapChange&)>> map_listeners_;
  std::map<std::uint64_t, OpenQuestion> open_questions_;
  std::uint64_t questions_sent_ = 0;
  PeerStreams streams_;
};

template <class Message>
void Messenger::on(std::function<void(Message&, const Envelope&)> handle) {
  handlers_.resize(std::max(handlers_.size(), slot_of<Message> + 1));
  handlers_[slot_of<Message>] = std::make_shared<const Handler<Message>>(std::move(handle));
  decoders_[Message::name] = [this](Node encoded, const Envelope& envelope) {
    auto message = decode<Message>(encoded);
    handler<Message>()(message, envelope);
  };
}

template <class Question>
void Messenger::on_question(std::function<void(const Question&, const Respond<Question>&)> handle) {
  question_handlers_[Question::name] = [this, handle = std::move(handle)](Node encoded, const OnAnswer& on_answer) {
    const std::optional<Question> question = read<Question>(encoded);
    if (!question) return on_answer(std::nullopt);
    handle(*question, [on_answer](const typename Question::Answer& answer) { on_answer(encode(answer)); });
  };
}

template <class Message>
void Messenger::send(LoopAddress to, Message message) {
  if (to == here_) return handler<Message>()(message, envelope());
  if (to.node != here_.node) return send_remote(to, Message::name, encode(message));
  node_bus_.messengers.visit(loop_, to.loop,
                             [message = std::move(message), envelope = envelope()](Messenger& there) mutable {
                               if (envelope.revision > there.map_->revision) there.take_newest_map();
                               there.handler<Message>()(message, envelope);
                             });
}

template <class Question>
void Messenger::ask(LoopAddress to, const Question& question,
                    std::function<void(std::optional<typename Question::Answer>)> then) {
  send_question(to, Question::name, encode(question), false,
                [this, then = std::move(then)](const std::optional<Data>& data) {
                  then(data ? read<typename Question::Answer>(data->node()) : std::nullopt);
                });
}

template <class Question>
void Messenger::ask_each(const std::vector<LoopAddress>& addresses, const Question& question,
                         std::function<void(std::vector<typename Question::Answer>)> then) {
  using Answer = typename Question::Answer;
  struct PendingAnswers {
    std::size_t awaited;
    std::function<void(std::vector<Answer>)> then;
    std::vector<Answer> answers{};
  };
  if (addresses.empty()) return then({});
  const auto pending = std::make_shared<PendingAnswers>(PendingAnswers{addresses.size(), std::move(then)});
  for (const LoopAddress address : addresses) {
    send_question(address, Question::name, encode(question), true, [this, pending](const std::optional<Data>& data) {
      if (std::optional<Answer> answer = data ? read<Answer>(data->node()) : std::nullopt)
        pending->answers.push_back(std::move(*answer));
      if (--pending->awaited == 0) pending->then(std::move(pending->answers));
    });
  }
}

}  // namespace parlor::cluster

// In rooms with frame sync, clients send numbered inputs, run the frames, catch up, and report checksums, snapshots and
// results. One of them may lie. The other workloads bring clients to these rooms too, and take them away.
#include "room/frames/checksum_votes.h"
#include "sim/frame_record.h"
#include "sim/workload.h"

namespace parlor::sim {
namespace {

std::string json_of_bytes(std::string_view bytes) {
  std::string encoded;
  Writer(encoded).bytes(bytes);
  return to_json(Node(encoded));
}

class Frames final : public Workload {
 public:
  explicit Frames(const Scene& scene) : scene_(scene), dice_(scene.schedule), games_(scene.match_games) {
    std::erase_if(games_, [](const Playbook* game) { return !game->rules->info().frame_sync; });
  }

  void act(Client& client) override {
    if (games_.empty() || !client.player()) return;
    if (!client.room() && client.idle() && dice_.percent(eagerness_)) return enter(client);
    Runner* runner = runner_of(client);
    if (!runner) return;
    const replication::RoomView& view = client.shown();
    if (view.seat && view.phase == match::Phase::playing) play(client, *runner);
    run_frames(client, *runner);
    if (client.idle() && runner->state.frame < runner->pushed && !digest::result_of(runner->state))
      catch_up(client, *runner);
  }

  void committed(const match::RoomState& state, const match::Input* cause) override {
    const match::RoomData& data = state.data();
    if (!data.frames) return;
    rooms_[data.room] = {data.match_id.value_or(""), data.phase == match::Phase::playing};
    if (data.closed) rooms_.erase(data.room);
    if (!data.match_id) return;
    records_.try_emplace(*data.match_id, dice_, state).first->second.follow(state, cause);
    const auto* run = cause ? std::get_if<match::RunFrame>(&cause->action) : nullptr;
    if (!run) return;
    for (const FrameInput& input : match::decode_frame(run->frame.node()).inputs) on_stored(data, input);
  }

  void transaction_ended() override {
    if (records_.empty()) return;
    scene_.disk.each("SELECT match_id, frame, data FROM parlor_frame_snapshots", {}, [this](const store::Row& row) {
      records_.at(row.text(0)).check_snapshot(row.integer(1), row.bytes(2));
    });
  }

  void heard(const Client& client, std::string_view topic, Node data) override {
    if (topic == "view" || topic == "patch") follow_view(client, topic == "view");
    Runner* runner = runner_of(client);
    require(runner || topic != "frame", "client {} gets a frame, and is in no match", client.number());
    if (!runner) return;
    if (topic == "event" && is_current(client, runner->match)) return on_event(*runner, data);
    if (topic != "frame") return;
    ++runner->pushed;
    require(item(data, 0).integer() == runner->pushed, "client {} gets {} where frame {} is due", client.number(), data,
            runner->pushed);
    records_.at(runner->match).check_frame(client.shown().seat, data);
    runner->frames.emplace(runner->pushed, Data(data));
    runner->pushed_at = dice_.now();
    dice_.count("frames checked");
  }

  std::string owed_to(const Client& client, Millis since) override {
    const Runner* runner = runner_of(client);
    if (!runner) return "";
    const FrameRecord& record = records_.at(runner->match);
    if (record.is_over()) return runner->pushed == record.last_frame() ? "" : "the last frames";
    if (record.last_frame() == 0) return "";  // A seat that is still loading can hold the match up.
    if (runner->pushed_at <= since) return "a frame";
    const auto lost = std::ranges::find_if(runner->inputs, [this](int number) { return !inputs_[number].is_stored; });
    return lost == runner->inputs.end() ? "" : fmt::format("input {}, or a whole view that says it is lost", *lost);
  }

  void audit() override {
    require(!scene_.disk.number("SELECT 1 FROM parlor_frame_snapshots"), "a snapshot has outlived its match");
    require(!scene_.disk.number("SELECT 1 FROM parlor_frames WHERE match_id NOT IN (SELECT id FROM parlor_matches)"),
            "frames are left of a match that is not recorded");
  }

 private:
  /// One client's run of one match.
  struct Runner {
    std::string match;
    digest::State state;
    std::map<std::int64_t, Data> frames{};  // These have not run yet.
    std::int64_t pushed = 0;                // The next push has the frame after this one.
    Millis pushed_at = 0;
    std::vector<int> inputs{};  // It has sent these since its last whole view.
    std::int64_t wanted_snapshot = 0;
    bool has_reported = false;
  };
  struct SentInput {
    std::string player;
    int client = 0;
    bool is_stored = false;
  };
  struct OpenRoom {
    std::string match;
    bool is_playing = false;
  };
  enum class Lie { none, state, snapshot, early_result };

  Lie lie_of(const Client& client) const { return client.number() == liar_ ? lie_ : Lie::none; }

  Runner* runner_of(const Client& client) {
    const auto found = runners_.find(client.number());
    return client.view() && found != runners_.end() ? &found->second : nullptr;
  }

  /// Returns whether what the client hears now is about that match, and not about a later one.
  bool is_current(const Client& client, const std::string& match) const {
    if (!client.view() || client.shown().match_id != match) return false;
    const auto room = rooms_.find(client.shown().room);
    return room != rooms_.end() && room->second.match == match;
  }

  void enter(Client& client) {
    if (rooms_.empty() || dice_.percent(5))
      return client.call({"room.create", "{" + room_request_for(*dice_.pick(games_), dice_) + "}"});
    const auto& [id, room] = dice_.pick(rooms_);
    client.call({"room.join", fmt::format(R"({{"room":"{}","watch":{}}})", id, room.is_playing)});
  }

  void follow_view(const Client& client, bool is_whole) {
    const replication::RoomView& view = client.shown();
    const auto record = records_.find(view.match_id.value_or(""));
    if (record == records_.end()) {
      runners_.erase(client.number());
      return;
    }
    record->second.check_may_see(view.seat, view.tick);
    Runner& runner = runners_[client.number()];
    const bool is_new_match = runner.match != record->first;
    // Some clients have been started again, and know nothing.
    if (is_new_match || (is_whole && dice_.percent(50))) runner = {record->first, record->second.start()};
    if (!is_whole && !is_new_match) {
      // A delayed watcher's frames may still be on their way from the database.
      return require(view.tick == runner.pushed || !view.seat, "client {} has had frame {}, and a patch says {}",
                     client.number(), runner.pushed, view.tick);
    }
    runner.pushed = view.tick;
    runner.inputs.clear();
    runner.has_reported = false;
  }

  void on_event(Runner& runner, Node event) {
    const std::string_view name = field(event, "name").text();
    if (name == "snapshot_wanted") runner.wanted_snapshot = field(field(event, "data"), "frame").integer();
    if (name != "divergence" || scene_.views_may_lag) return;
    const auto [frame, seats] = decode<room::Divergence>(field(event, "data"));
    require(frame <= runner.pushed, "a client at frame {} gets an event of frame {}", runner.pushed, frame);
    records_.at(runner.match).check_divergence(frame, seats);
  }

  void play(Client& client, Runner& runner) {
    const replication::RoomView& view = client.shown();
    if (std::ranges::count(decode<FrameView>(view.view.node()).loading, *view.seat) > 0) {
      if (client.idle()) client.call({"room.ready"});
      return;
    }
    for (int burst = dice_.percent(2) ? 15 : dice_.between(0, 2); burst > 0; --burst) {
      const int number = runner.inputs.emplace_back(static_cast<int>(inputs_.size()));
      inputs_.push_back({*client.player(), client.number()});
      if (dice_.percent(80)) {
        client.notify_repeated("room.input", std::to_string(number));
      } else {
        client.notify_repeated("room.input_at", fmt::format("[{},{}]", view.tick + dice_.between(-3, 6), number));
      }
    }
    const bool is_due = digest::result_of(runner.state) || (lie_of(client) == Lie::early_result && dice_.percent(10));
    if (is_due && !std::exchange(runner.has_reported, true)) report(client, runner);
  }

  void report(Client& client, const Runner& runner) const {
    const bool lies = lie_of(client) == Lie::state || lie_of(client) == Lie::early_result;
    const Result result = lies ? Result{{*client.shown().seat}, "lie"} : digest::result_of(runner.state).value();
    client.call(
        {"room.report", fmt::format(R"({{"frame":{},"result":{}}})", runner.state.frame, encode(result).node())});
  }

  void on_stored(const match::RoomData& data, const FrameInput& input) {
    const int number = decode<int>(input.data.node());
    SentInput& sent = inputs_.at(number);
    require(!std::exchange(sent.is_stored, true), "input {} is in two frames", number);
    require(data.players.at(input.seat).player == sent.player, "input {} is given to another's seat", number);
    require(std::exchange(last_stored_[{data.match_id.value(), sent.client}], number) < number,
            "input {} comes after one that was sent later", number);
    dice_.count("inputs in frames");
  }

  void run_frames(Client& client, Runner& runner) {
    const replication::RoomView& view = client.shown();
    const int interval = decode<FrameView>(view.view.node()).checksum_interval;
    runner.frames.erase(runner.frames.begin(), runner.frames.upper_bound(runner.state.frame));
    while (!digest::result_of(runner.state) && runner.frames.contains(runner.state.frame + 1)) {
      digest::advance(runner.state, match::decode_frame(runner.frames.extract(runner.state.frame + 1).mapped().node()));
      const bool is_recent = runner.pushed - runner.state.frame < 3 * std::int64_t{interval};
      if (view.seat && view.phase == match::Phase::playing && runner.state.frame % interval == 0 && is_recent)
        send_checksum(client, runner);
    }
  }

  void send_checksum(Client& client, const Runner& runner) {
    digest::State claimed = runner.state;
    if (lie_of(client) == Lie::state) {
      ++claimed.digest;
      records_.at(runner.match).note_false_checksum(*client.shown().seat, claimed.frame);
    }
    const std::string checksum = room::checksum_of_snapshot(encode(claimed).encoded());
    client.notify("room.checksum", fmt::format("[{},{}]", claimed.frame, json_of_bytes(checksum)));
    if (claimed.frame != runner.wanted_snapshot) return;
    if (lie_of(client) == Lie::snapshot) {
      ++claimed.digest;
      dice_.count("false snapshots sent");
    }
    put_snapshot(client, claimed);
  }

  static void put_snapshot(Client& client, const digest::State& state) {
    constexpr std::size_t piece_bytes = 30;
    const Data whole = encode(state);
    for (std::size_t offset = 0; offset < whole.size(); offset += piece_bytes) {
      client.call({"room.put_snapshot",
                   fmt::format(R"({{"frame":{},"size":{},"offset":{},"data":{}}})", state.frame, whole.size(), offset,
                               json_of_bytes(whole.encoded().substr(offset, piece_bytes))),
                   false});
    }
  }

  void catch_up(Client& client, const Runner& runner) {
    const bool wants_snapshot = runner.state.frame == 0 && dice_.percent(70);
    const std::int64_t from = runner.state.frame + 1;
    const auto then = [this, &client, wants_snapshot, from, match = runner.match](const Answer& answer) {
      if (!answer.done() || !is_current(client, match)) return;
      if (wants_snapshot) return take_snapshot(client, answer.result.node());
      take_page(client, from, answer.result.node());
    };
    if (wants_snapshot) return client.call({"room.snapshot", "{}", false, then});
    client.call({"room.frames", fmt::format(R"({{"from":{}}})", from), false, then});
  }

  void take_snapshot(const Client& client, Node piece) {
    Runner& runner = runners_.at(client.number());
    const std::int64_t frame = field(piece, "frame").integer();
    if (frame == 0) return;
    const FrameRecord& record = records_.at(runner.match);
    record.check_may_see(client.shown().seat, frame);
    record.check_snapshot(frame, field(piece, "data").bytes());
    runner.state = decode<digest::State>(Node(field(piece, "data").bytes()));
    dice_.count("catch-ups from a snapshot");
  }

  void take_page(const Client& client, std::int64_t from, Node page) {
    Runner& runner = runners_.at(client.number());
    Cursor frames = field(page, "frames").items();
    // Once a match is over, the room may have a rematch that is not stored yet.
    require(frames.left() > 0 || records_.at(runner.match).is_over(),
            "client {} knows of frame {}, and cannot fetch it", client.number(), from);
    for (std::int64_t number = from; frames; ++number) {
      const Node frame = frames.next();
      require(item(frame, 0).integer() == number, "a page has {} where frame {} is due", frame, number);
      records_.at(runner.match).check_frame(client.shown().seat, frame);
      runner.frames.emplace(number, Data(frame));
    }
    dice_.count("catch-ups from a page");
  }

  Scene scene_;
  Schedule& dice_;
  std::vector<const Playbook*> games_;
  int eagerness_ = dice_.one_of({20, 90, 90});
  int liar_ = dice_.between(0, 2);  // This is a client's number.
  Lie lie_ = static_cast<Lie>(dice_.between(0, 3));
  std::map<std::string, OpenRoom> rooms_;
  std::map<std::string, FrameRecord> records_;              // The key is the match's id.
  std::map<int, Runner> runners_;                           // The key is the client's number.
  std::vector<SentInput> inputs_{SentInput{}};              // The index is the input's number, which starts at 1.
  std::map<std::pair<std::string, int>, int> last_stored_;  // The key has a match's id and a client's number.
};

}  // namespace

std::unique_ptr<Workload> frame_workload(const Scene& scene) { return std::make_unique<Frames>(scene); }

}  // namespace parlor::sim

// Clients open, join, watch and leave rooms, and play matches in them, often without waiting for replies.
#include <algorithm>

#include "journal/recovery.h"
#include "replication/view.h"
#include "sim/games/stakes.h"
#include "sim/playbook.h"
#include "sim/workload.h"
#include "store/sealed.h"

namespace parlor::sim {
namespace {

using Status = Answer::Status;

class Matches final : public Workload {
 public:
  explicit Matches(const Scene& scene) : scene_(scene), dice_(scene.schedule) {}

  void act(Client& client) override {
    if (!client.player()) return;
    if (!client.room()) {
      if (client.idle()) enter(client);
      return;
    }
    if (!client.view()) return;
    const replication::RoomView& view = client.shown();
    const bool playing = view.seat && view.phase == match::Phase::playing;
    if (dice_.percent(3)) return look(client);
    if (playing && (client.idle() || dice_.percent(30))) play(client, view);
    if (!client.idle()) return;
    if (dice_.between(1, playing ? 150 : 15) == 1) return client.call({"room.leave"});
    if (view.seat && !playing && !view.seats[*view.seat]->ready) client.call({"room.ready"});
  }

  void committed(const match::RoomState& state, const match::Input* cause) override {
    const match::RoomData& data = state.data();
    if (!data.match_id) return;
    Match& match = matches_[*data.match_id];
    std::vector<Mark> marks = playbook_of(state.info().name).marks(state.view(std::nullopt).node());
    require(std::ranges::mismatch(match.applied, marks).in1 == match.applied.end(), "match {} has lost moves",
            *data.match_id);
    require(!match.result || encode(match.result) == encode(data.result), "match {} has lost its result",
            *data.match_id);
    for (const Mark& mark : std::span(marks).subspan(match.applied.size())) on_applied(state, match, mark);
    match.applied = std::move(marks);
    match.game = state.info().name;
    match.players = data.players;
    match.replaced = data.extra().replaced;
    match.result = data.result.copy();
    if (data.frames && data.result) match.reports = data.frames->reports;
    const bool is_broken = cause && std::holds_alternative<match::Close>(cause->action);
    match.is_cut_short = !data.result && data.closed && (is_broken || state.info().drop_in);
  }

  void heard(const Client& client, std::string_view topic, Node data) override {
    if (topic != "event") return;
    for (const Playbook& playbook : playbooks()) {
      const std::optional<Mark> mark = playbook.mark_in(data);
      if (!mark) continue;
      require(++times_heard_[{client.number(), *mark}] <= times_applied_[*mark],
              "client {} has heard of {} more often than it happened", client.number(), *mark);
    }
  }

  void audit() override {
    std::erase_if(matches_, [](const auto& entry) { return entry.second.is_cut_short; });
    Totals totals;
    for (const auto& [id, match] : matches_) {
      journal::verify_match(scene_.disk, scene_.games, id);
      const auto stored = decode<MatchSummary>(store::unseal(store::find_match(scene_.disk, id)->sealed_summary));
      require(encode(match.result) == encode(stored.result), "match {} has two results", id);
      if (stored.result.reason == "void") {
        require(!stored.rated && match.applied.empty(), "match {} is void, though it was played", id);
        continue;
      }
      const bool may_be_abandoned =
          stakes::is_one_of_games(match.game) || scene_.games.at(match.game)->info().frame_sync;
      if (stored.result.reason == "abandoned" && may_be_abandoned) continue;
      add_to(totals, match, stored);
      const bool forfeited = stored.result.reason == "forfeit";
      dice_.count(forfeited ? "matches forfeited" : "matches played out");
      if (match.game == "jungle") dice_.count(forfeited ? "duels forfeited" : "duels played out");
    }
    require(totals == stored_totals(), "the counts of games played and won are not those of the matches");
    require(scene_.disk.number("SELECT COUNT(*) FROM parlor_matches") == std::ssize(matches_),
            "the disk does not hold each of the {} matches once", matches_.size());
    require(!scene_.disk.number("SELECT 1 FROM parlor_journal WHERE journal NOT IN "
                                "(SELECT journal FROM parlor_matches UNION SELECT journal FROM parlor_rooms)"),
            "a journal has outlived its room");
  }

 private:
  struct Attempt {
    std::string session;
    std::int64_t order = 0;
    Seat seat = 0;
    std::string at;
    bool applied = false;
    bool refused = false;
  };
  struct Match {
    std::string game;
    std::vector<Player> players;
    std::vector<ReplacedPlayer> replaced;
    std::optional<Result> result;
    std::vector<match::SeatReport> reports;  // With frame sync, these are the majority's.
    bool is_cut_short = false;               // Its room has closed before it had a result, so it is not recorded.
    std::vector<Mark> applied;
    std::map<Mark, Attempt> attempts;
    std::map<std::string, std::int64_t> last_applied;  // The key is the session's token.
  };
  /// The counts of matches played and won, by player and game.
  using Totals = std::map<std::pair<std::string, std::string>, std::pair<std::int64_t, std::int64_t>>;

  /// Someone who has left can win only by a place that the game has given, or by having reported the result.
  static void add_to(Totals& totals, const Match& match, const MatchSummary& stored) {
    for (Seat seat = 0; seat < std::ssize(match.players); ++seat) {
      if (!match::is_person(match.players[seat])) continue;
      auto& [played, won] = totals[{match.players[seat].player, match.game}];
      ++played;
      const bool has_reported = std::ranges::count(match.reports, seat, &match::SeatReport::seat) > 0;
      if (stored.result.ranks || has_reported || std::ranges::count(stored.quitters, seat) == 0)
        won += std::ranges::count(stored.result.winners, seat);
    }
    for (const ReplacedPlayer& who : match.replaced) ++totals[{who.player, match.game}].first;
  }

  /// There are few ids, so that clients meet, and race to create a room.
  void enter(Client& client) {
    const int room = dice_.between(1, 2);
    const auto then = [this, &client](const Answer& answer) {
      require(answer.error != "already_in_room" || scene_.views_may_lag || client.has_queued(),
              "client {} entered a room twice, or unawares", client.number());
    };
    if (dice_.percent(70)) {
      const bool watch = dice_.percent(8);
      return client.call({"room.join", fmt::format(R"({{"room":"r{}","watch":{}}})", room, watch), true, then});
    }
    const std::string wanted = room_request_for(*dice_.pick(scene_.match_games), dice_);
    client.call({"room.create", fmt::format(R"({{"room":"r{}",{}}})", room, wanted), true, then});
  }

  void look(Client& client) {
    const auto then = [this, &client, link = client.links()](const Answer& answer) {
      if (!answer.done() || link != client.links() || scene_.views_may_lag) return;
      if (!client.shown().seat && scene_.games.at(client.shown().game)->info().frame_sync)
        return;  // It may be delayed.
      const std::int64_t tick = field(answer.result.node(), "tick").integer();
      require(client.shown().tick >= tick, "client {} is at tick {}, and gets a reply of tick {}", client.number(),
              client.shown().tick, tick);
      if (client.uses_udp() && tick > 0) dice_.count("replies checked against a channel's ticks");
      if (client.uses_udp() && client.shown().tick > tick) return;
      if (scene_.games.at(client.shown().game)->info().is_world()) return;  // What others do comes with the next tick.
      require(client.view() == answer.result, "client {}'s copy is not the server's view, {}", client.number(),
              answer.result.node());
    };
    client.call({"room.view", "{}", false, then});
  }

  void play(Client& client, const replication::RoomView& view) {
    const std::optional<Move> move = playbook_of(view.game).move(dice_, view.view.node(), *view.seat);
    if (!move) return;
    const auto [entry, is_new] =
        matches_.at(*view.match_id)
            .attempts.emplace(move->mark, Attempt{client.token(), ++attempts_, *view.seat, view.at});
    if (!is_new) return;
    const auto then = [this, mark = move->mark, &attempt = entry->second](const Answer& answer) {
      attempt.refused = answer.status == Status::refused;
      require(!attempt.refused || !attempt.applied, "move {} was applied, and then refused", mark);
      require(!answer.done() || attempt.applied, "move {} was acknowledged, and is not on the disk", mark);
      dice_.count(answer.done()     ? "moves acknowledged"
                  : attempt.refused ? "moves refused"
                                    : "moves with an unknown outcome");
    };
    client.call({"room.act", fmt::format(R"({{{},"at":"{}"}})", move->fields, view.at), true, then});
  }

  void on_applied(const match::RoomState& state, Match& match, const Mark& mark) {
    require(match.attempts.contains(mark), "move {} was applied to a match that it was not meant for", mark);
    Attempt& attempt = match.attempts.at(mark);
    require(!attempt.refused, "move {} was refused, and then applied", mark);
    require(attempt.at == state.at(attempt.seat), "move {} was applied after a clock or a bot had acted in its place",
            mark);
    require(!std::exchange(attempt.applied, true), "move {} was applied twice", mark);
    require(std::exchange(match.last_applied[attempt.session], attempt.order) < attempt.order,
            "move {} was applied after one that was sent later", mark);
    ++times_applied_[mark];
  }

  Totals stored_totals() const {
    Totals totals;
    scene_.disk.each("SELECT player, game, played, won FROM parlor_stats", {}, [&](const store::Row& row) {
      totals[{row.text(0), row.text(1)}] = {row.integer(2), row.integer(3)};
    });
    return totals;
  }

  Scene scene_;
  Schedule& dice_;
  std::map<std::string, Match> matches_;
  std::int64_t attempts_ = 0;
  std::map<Mark, int> times_applied_;
  std::map<std::pair<int, Mark>, int> times_heard_;  // The key has the client's number.
};

}  // namespace

std::unique_ptr<Workload> match_workload(const Scene& scene) { return std::make_unique<Matches>(scene); }

}  // namespace parlor::sim

#include "frontends/admin/players.h"

#include <numeric>

#include "base/text.h"
#include "services/auth/bans.h"
#include "services/player_lock.h"
#include "services/players/names.h"

namespace parlor::admin {
namespace {

namespace auth = services::auth;
namespace players = services::players;

struct FindPlayers : Search {
  static constexpr std::string_view name = "admin.players";
  using Answer = std::vector<PlayerRow>;
};
BOOST_DESCRIBE_STRUCT(FindPlayers, (Search), ())

struct FindSession {
  static constexpr std::string_view name = "admin.session";
  using Answer = std::optional<PlayerRow>;
  std::string player;
};
PARLOR_FIELDS(FindSession, player)

struct Expelled {
  bool found = false;
  std::optional<std::string> room{};
};
PARLOR_FIELDS(Expelled, found, room)

struct Expel {
  static constexpr std::string_view name = "admin.expel";
  using Answer = Expelled;
  std::string player;
  Refusal goodbye;
  MemberId session = 0;  // This is the account's session. If it is still logging in, it cannot be found by its player.
};
PARLOR_FIELDS(Expel, player, goodbye, session)

struct Announce {
  static constexpr std::string_view name = "admin.announce";
  using Answer = std::size_t;
  std::string text;
};
PARLOR_FIELDS(Announce, text)

struct Announced {
  std::size_t sessions = 0;
};
PARLOR_FIELDS(Announced, sessions)

struct Target {
  std::string player;
  std::optional<std::string> reason;
};
PARLOR_FIELDS(Target, player, reason)

struct BanOrder {
  std::optional<std::string> player;
  std::optional<std::string> name;
  std::optional<std::string> reason;
};
PARLOR_FIELDS(BanOrder, player, name, reason)

std::vector<PlayerRow> rows_for(const session::Sessions& sessions, const Search& wanted) {
  std::vector<PlayerRow> rows;
  for (const auto& [id, session] : sessions.all()) {
    const std::optional<session::Identity>& self = session->identity();
    if (self && !session->evicted() && wanted.is_in(self->who))
      rows.push_back({self->who, session->linked(), session->room()});
    if (rows.size() > max_rows) break;
  }
  return rows;
}

/// The session ends before its seat is given up, so that it cannot take another meanwhile.
void expel(const LoopParts& parts, const Expel& order, const Outcome& if_found, const Outcome& if_not,
           const Done& done) {
  const std::size_t asked = parts.messenger().everywhere().size();
  const auto give_seat_up = [=](const std::vector<Expelled>& answers) {
    const auto seated = std::ranges::find_if(answers, [](const Expelled& answer) { return answer.room.has_value(); });
    // If the room cannot be told, the seat expires as after any drop.
    if (seated != answers.end())
      return unseat(parts, seated->room.value(), order.player, [=](const Outcome&) { done(if_found); });
    if (std::ranges::any_of(answers, &Expelled::found)) return done(if_found);
    done(answers.size() == asked ? if_not : no_answer());
  };
  parts.messenger().ask_all(order, later(done, give_seat_up));
}

/// `guest` is the signed-in guest with that id, if any. A guest has no account unless it has asked for a token.
void store_ban(const LoopParts& parts, const BanOrder& order, const AuditEntry& entry,
               const std::optional<Player>& guest, const Done& done) {
  using Found = std::optional<players::Account>;
  const std::string& reason = entry.reason;
  const Millis now = entry.time;
  const auto write = [=](store::Sql& sql) -> Found {
    const Found named = order.name ? players::find_by_name(sql, players::trimmed(*order.name)) : Found();
    if (order.name && !named) return std::nullopt;
    const std::string& player = named ? named->player : order.player.value();
    services::lock_player(sql, player);
    Found found = players::find_by_player(sql, player);
    if (!found && guest) found = players::provide_for_guest(sql, guest->player, guest->name, now);
    if (!found) return std::nullopt;
    auth::add_ban(sql, *found, reason, now);
    AuditEntry of_player = entry;
    of_player.player = found->player;
    services::audit::add_entry(sql, of_player);
    return found;
  };
  const auto expel_banned = [=](const std::optional<Found>& found) {
    if (!found) return done(Outcome::refusal(store::unavailable()));
    if (!*found) {
      const char* cause =
          order.name ? "no account has that name; give a guest's id" : "no player has that id, which is not its name";
      return done(Outcome::refusal({"no_such_account", cause}));
    }
    const players::Account& banned = **found;
    const Outcome result = Outcome::of(auth::Ban{banned.player, banned.name, reason, now, banned.is_guest()});
    expel_account(parts, banned, auth::banned(reason), result, done);
  };
  parts.db().run(store::Lane::service, write, later(done, expel_banned));
}

}  // namespace

void find_signed_in(const LoopParts& parts, const Search& wanted, const Done& done,
                    const std::function<void(std::vector<PlayerRow>)>& then) {
  const auto merge = [then](std::vector<FindPlayers::Answer> answers) {
    then(merged(std::move(answers), [](const PlayerRow& row) { return std::tie(row.name, row.player); }));
  };
  parts.messenger().ask_all(FindPlayers{wanted}, later(done, merge));
}

void find_session(const LoopParts& parts, const std::string& player, const Done& done,
                  const std::function<void(const std::optional<PlayerRow>&)>& then) {
  const auto choose = [then](const std::vector<FindSession::Answer>& answers) {
    const auto found = std::ranges::find_if(answers, &FindSession::Answer::has_value);
    then(found == answers.end() ? std::nullopt : *found);
  };
  parts.messenger().ask_all(FindSession{player}, later(done, choose));
}

void expel_account(const LoopParts& parts, const players::Account& account, const Refusal& goodbye,
                   const Outcome& result, const Done& done) {
  expel(parts, {account.player, goodbye, static_cast<MemberId>(account.session)}, result, result, done);
}

void list_players(const LoopParts& parts, Node args, const Done& done) {
  find_signed_in(parts, decode<Search>(args, Missing::keep_default), done,
                 [done](std::vector<PlayerRow> rows) { done({.data = page_of("players", std::move(rows))}); });
}

void kick(const LoopParts& parts, Node args, const Done& done) {
  const auto target = decode<Target>(args);
  const std::string reason = optional_reason(target.reason);
  expel(parts, {target.player, {"kicked", reason.empty() ? "kicked" : "kicked: " + reason}}, {},
        Outcome::refusal({"no_such_player", "nobody with that id is signed in"}), done);
}

void ban(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  const auto order = decode<BanOrder>(args);
  if (order.player.has_value() == order.name.has_value()) throw BadValue("expected either player or name");
  entry.reason = optional_reason(order.reason);
  if (order.name) return store_ban(parts, order, entry, std::nullopt, done);
  find_session(parts, *order.player, done, [=](const std::optional<PlayerRow>& session) {
    store_ban(parts, order, entry, session && session->guest ? std::optional<Player>(*session) : std::nullopt, done);
  });
}

void list_bans(const LoopParts& parts, Node args, const Done& done) {
  const auto find = [wanted = decode<Search>(args, Missing::keep_default)](store::Sql& sql) {
    return auth::find_bans(sql, wanted.search, max_rows + 1);
  };
  const auto reply = [done](const std::optional<std::vector<auth::Ban>>& bans) {
    done(bans ? Outcome{.data = page_of("bans", *bans)} : Outcome::refusal(store::unavailable()));
  };
  parts.db().run(store::Lane::read, find, later(done, reply));
}

void lift(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  entry.player = decode<Target>(args).player;
  const auto write = [entry = std::move(entry)](store::Sql& sql) {
    if (!auth::lift_ban(sql, entry.player))
      return Outcome::refusal({"no_such_ban", "no account with that id is banned"});
    services::audit::add_entry(sql, entry);
    return Outcome();
  };
  parts.db().run(store::Lane::service, write, ending(done));
}

void announce(const LoopParts& parts, Node args, const Done& done) {
  constexpr std::size_t max_characters = 500;
  const auto announcement = decode<Announce>(args);
  if (!is_label(announcement.text, max_characters)) throw BadValue("text: expected 1 to 500 printable characters");
  const std::size_t asked = parts.messenger().everywhere().size();
  const auto reply = [asked, done](const std::vector<std::size_t>& told) {
    done(told.size() == asked ? Outcome::of(Announced{std::reduce(told.begin(), told.end())}) : no_answer());
  };
  parts.messenger().ask_all(announcement, later(done, reply));
}

void answer_for_players(const LoopParts& parts) {
  session::Sessions& sessions = parts.sessions();
  parts.messenger().on_question<FindPlayers>(
      [&sessions](const FindPlayers& asked, const auto& respond) { respond(rows_for(sessions, asked)); });
  parts.messenger().on_question<FindSession>([&sessions](const FindSession& asked, const auto& respond) {
    const session::Session* session = sessions.players().find(asked.player);
    if (!session) return respond(FindSession::Answer());
    respond(std::optional(PlayerRow{session->identity()->who, session->linked(), session->room()}));
  });
  parts.messenger().on_question<Expel>([&sessions](const Expel& order, const auto& respond) {
    const session::Session* known = sessions.players().find(order.player);
    sessions.when_arrived(known ? known->id() : order.session, [order, respond](session::Session* session) {
      if (!session) return respond(Expelled());
      session->expel(order.goodbye,
                     [respond](const std::optional<std::string>& room) { respond(Expelled{true, room}); });
    });
  });
  parts.messenger().on_question<Announce>([&sessions](const Announce& announcement, const auto& respond) {
    std::string push;
    Writer(push).map(2).text("name").text("parlor.announcement").text("data").value(encode(announcement).node());
    const NoticePtr notice = make_notice(Topic::message, Data(std::move(push)));
    for (const auto& [id, session] : sessions.all()) session->notify(notice);
    respond(sessions.all().size());
  });
}

}  // namespace parlor::admin

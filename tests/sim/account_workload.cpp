// Clients sign in as guests, register, log out, and log in to each other's accounts or use each other's tokens, which
// takes their seats over.
#include <set>

#include "sim/workload.h"

namespace parlor::sim {
namespace {

class Accounts final : public Workload {
 public:
  explicit Accounts(const Scene& scene) : scene_(scene), login_percent_(scene.schedule.one_of({0, 20, 60})) {}

  void act(Client& client) override {
    Schedule& dice = scene_.schedule;
    if (!client.idle()) return;
    if (!client.player()) {
      if (!accounts_.empty() && dice.percent(login_percent_)) return log_in(client, dice.pick(accounts_));
      if (!tokens_.empty() && dice.percent(login_percent_)) return use_token(client, dice.pick(tokens_));
      if (dice.percent(80)) return client.call({.route = "auth.guest", .stored = false});
      return sign_up(client);
    }
    if (client.guest() && dice.percent(1)) return sign_up(client);
    if (client.guest() && dice.percent(2)) return remember(client);
    if (!client.room() && dice.percent(login_percent_ / 4)) client.call({"auth.logout"});
  }

  void audit() override {
    for (const Account& account : accounts_) require_stored(account);
    for (const std::string& name : refused_names_) require(!player_named(name), "{} was refused, and exists", name);
  }

  bool may_have_evicted(const Client& client) const override { return rivals_.contains(client.number()); }

 private:
  struct Account {
    std::string name;
    std::string player;
    int owner = 0;
  };

  struct Token {
    std::string token;
    std::string player;
    int owner = 0;
  };

  void remember(Client& client) {
    client.call({.route = "auth.remember", .then = [this, &client, player = *client.player()](const Answer& answer) {
                   if (!answer.done()) return;
                   tokens_.push_back(
                       {std::string(field(answer.result.node(), "token").text()), player, client.number()});
                 }});
  }

  /// The token may have been revoked.
  void use_token(Client& client, const Token& token) {
    rivals_.insert({client.number(), token.owner});
    const auto then = [this, &client, player = token.player](const Answer& answer) {
      if (!answer.done()) return;
      require(client.player() == player, "the token of {} is another player's", player);
      scene_.schedule.count("guests who came back");
    };
    client.call({.route = "auth.token", .args = fmt::format(R"({{"token":"{}"}})", token.token), .then = then});
  }

  static std::string credentials(const std::string& name) {
    return fmt::format(R"({{"name":"{0}","password":"password of {0}"}})", name);
  }

  void sign_up(Client& client) {
    const std::string name = fmt::format("user{}", ++names_);
    client.call({.route = "auth.register", .args = credentials(name), .then = [=, this, &client](const Answer& answer) {
                   require(answer.error != "name_taken", "the one registration of {} ran twice", name);
                   if (answer.status == Answer::Status::refused) refused_names_.push_back(name);
                   if (!answer.done()) return;
                   require_stored(accounts_.emplace_back(Account{name, *client.player(), client.number()}));
                   scene_.schedule.count("registrations");
                 }});
  }

  void log_in(Client& client, const Account& account) {
    rivals_.insert({client.number(), account.owner});
    client.call(
        {.route = "auth.login", .args = credentials(account.name), .then = [=, this, &client](const Answer& answer) {
           require(answer.error != "bad_credentials", "the account {} is lost", account.name);
           if (!answer.done()) return;
           require(client.player() == account.player, "{} has become another player", account.name);
           scene_.schedule.count(client.room() ? "logins that took a seat over" : "logins");
         }});
  }

  std::optional<std::string> player_named(const std::string& name) const {
    std::optional<std::string> player;
    scene_.disk.each("SELECT player FROM parlor_accounts WHERE name = ? AND password_hash <> ''", {name},
                     [&](const store::Row& row) { player = row.text(0); });
    return player;
  }

  void require_stored(const Account& account) const {
    require(player_named(account.name) == account.player, "{} was acknowledged, and is not on the disk", account.name);
  }

  Scene scene_;
  int login_percent_;
  int names_ = 0;
  std::vector<Account> accounts_;
  std::vector<Token> tokens_;
  std::vector<std::string> refused_names_;
  std::set<int> rivals_;  // These clients have shared an account with another session.
};

}  // namespace

std::unique_ptr<Workload> account_workload(const Scene& scene) { return std::make_unique<Accounts>(scene); }

}  // namespace parlor::sim

#include <errmsg.h>
#include <fmt/core.h>
#include <mysql.h>
#include <mysqld_error.h>

#include <chrono>
#include <map>
#include <utility>
#include <vector>

#include "base/log.h"
#include "base/text.h"
#include "store/connect.h"
#include "store/errors.h"
#include "store/mysql/held_rows.h"
#include "store/mysql/url.h"
#include "store/mysql/values.h"

namespace parlor::store {
namespace {

constexpr unsigned timeout_seconds = 5;
constexpr std::chrono::seconds savepoint_time{1};
// MariaDB then stops the statement and keeps the transaction. To MySQL these are comments, so there the timeout
// decides.
constexpr std::string_view savepoint_limits = "/*M! SET STATEMENT max_statement_time = 1 FOR */ ";
constexpr std::string_view savepoint_limits_without_waits =
    "/*M! SET STATEMENT max_statement_time = 1, innodb_lock_wait_timeout = 0 FOR */ ";

/// A failure outside a savepoint drops the connection, and with it the transaction. Only begin() connects again, so the
/// rest of a broken transaction can never run outside it. A conflict is too common for that. It keeps the connection,
/// which then refuses all but a rollback.
class Mysql final : public Sql {
 public:
  Mysql(MysqlUrl url, MysqlOptions options) : url_(std::move(url)), options_(options) {
    if (!options.is_lazy) open();
  }
  ~Mysql() override { drop(); }
  Mysql(const Mysql&) = delete;
  Mysql& operator=(const Mysql&) = delete;

  const Engine& engine() const override { return mysql_engine(); }

  void begin(Access access) override {
    if (has_conflict_) rollback();
    // An idle connection may have been closed by the other end, which is no reason to fail a caller.
    if (!connection_ || !try_to_begin(access)) {
      open();
      if (!try_to_begin(access)) fail(mysql_error(connection_));
    }
    is_serializable_ = access == Access::serializable;
    holds_rows_ = !seeks_bad_row_;
  }

  void commit() override {
    flush();
    command("COMMIT");
    forget_transaction();
    seeks_bad_row_ = false;
  }

  void rollback() noexcept override {
    forget_transaction();
    if (connection_ && mysql_rollback(connection_) != 0) drop();
  }

  void savepoint(Savepoint step) override {
    flush();
    if (statements_.size() > max_kept_statements) close_statements();
    command(statement_for(step));
    in_savepoint_ = step == Savepoint::set;
    deadline_ = std::chrono::steady_clock::now() + savepoint_time;
  }

  void wait_for_locks() override { waits_for_locks_ = true; }

  std::int64_t execute(std::string_view text, std::span<const Param> params, const OnRow& on_row) override {
    flush();
    return send(text, params, on_row);
  }

  void upsert(const Table& table, Params row) override {
    if (holds_rows_ && !in_savepoint_) return held_.add(table, row);
    Sql::upsert(table, row);
  }

  std::int64_t run_on(const Table& table, std::string_view text, Params params) override {
    held_.send(table);
    return send(text, params, {});
  }

  void flush() override { held_.send_all(); }

  /// In a serializable transaction each query locks what it reads, and also the gaps where it finds nothing. So these
  /// queries go through a second connection.
  void read_unlocked(const std::function<void(Sql&)>& queries) override {
    if (!is_serializable_) return queries(*this);
    if (unlocked_ && unlocked_->connection_) {
      try {
        return queries(*unlocked_);
      } catch (const Outage&) {
        unlocked_.reset();  // The other end may have closed it while it was idle.
      }
    }
    unlocked_ = std::make_unique<Mysql>(url_, MysqlOptions());
    queries(*unlocked_);
  }

  bool claim() override {
    if (!connection_) open();
    has_claimed_ = true;
    return take_database_lock();
  }

 private:
  bool try_to_begin(Access access) {
    if (isolation_for_ != access && mysql_query(connection_, isolation_statement(access)) != 0) return false;
    isolation_for_ = access;
    return mysql_query(connection_, access == Access::read ? "START TRANSACTION READ ONLY" : "START TRANSACTION") == 0;
  }

  static const char* isolation_statement(Access access) {
    if (access == Access::read) return "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ";
    if (access == Access::write) return "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED";
    return "SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE";
  }

  std::int64_t send(std::string_view text, std::span<const Param> params, const OnRow& on_row) {
    if (in_savepoint_ && std::chrono::steady_clock::now() > deadline_)
      fail_statement(ER_STATEMENT_TIMEOUT, "the statements took above 1 s");
    const std::string_view limits = waits_for_locks_ ? savepoint_limits : savepoint_limits_without_waits;
    MYSQL_STMT* statement = in_savepoint_ ? prepared(std::string(limits).append(text)) : prepared(text);
    const auto check = [&](bool succeeded) {
      if (!succeeded) fail_statement(mysql_stmt_errno(statement), mysql_stmt_error(statement));
    };
    if (params.size() != mysql_stmt_param_count(statement)) fail_statement(0, "a statement needs one value for each ?");

    std::vector<MYSQL_BIND> binds;
    for (const Param& param : params) binds.push_back(bind_of(param));
    check(mysql_stmt_bind_param(statement, binds.data()) == 0 && mysql_stmt_execute(statement) == 0);
    if (mysql_stmt_field_count(statement) == 0) return static_cast<std::int64_t>(mysql_stmt_affected_rows(statement));

    MysqlRow row(statement);
    check(mysql_stmt_store_result(statement) == 0 && row.bind());
    for (int status = mysql_stmt_fetch(statement); status != MYSQL_NO_DATA; status = mysql_stmt_fetch(statement)) {
      check(status != 1 && row.fetch_columns());
      try {
        if (on_row) on_row(row);
      } catch (...) {
        mysql_stmt_free_result(statement);  // Otherwise the kept statement would hold all its rows.
        throw;
      }
    }
    mysql_stmt_free_result(statement);
    return 0;
  }

  /// Nobody knows whose row the database has refused, until they go one by one.
  void send_rows(const Table& table, std::size_t rows, std::span<const Param> values) {
    try {
      send(engine().upsert(table, rows), values, {});
    } catch (const Outage&) {
      throw;
    } catch (const StartOver&) {
      throw;
    } catch (const SqlError& error) {
      log::warning("the database refuses a batch of rows, so they go one by one: {}", quote_failure(error.what()));
      seeks_bad_row_ = true;
      throw StartOver(error.what());
    }
  }

  /// It waits a moment, since the locks of a connection that has just ended last until the database notices.
  bool take_database_lock() { return number("SELECT GET_LOCK(CONCAT('parlor:', MD5(DATABASE())), 2)") == 1; }

  /// The database may still believe in the connection that was lost, whose locks would hold up other writes.
  void replace_lost_connection() {
    if (own_lock_.empty()) {
      own_lock_ = texts("SELECT CONCAT('parlor:', UUID())").at(0);
    } else if (const std::int64_t lost = number("SELECT IS_USED_LOCK(?)", {own_lock_}).value_or(0)) {
      mysql_query(connection_, fmt::format("KILL {}", lost).c_str());  // This fails if it has just ended by itself.
    }
    if (number("SELECT GET_LOCK(?, 2)", {own_lock_}) != 1) fail("a lost connection still holds its locks");
    if (has_claimed_)
      take_database_lock();  // If another server has come meanwhile, its generation stops these commits.
  }

  void open() {
    // mysql_init() would do this too, but not in a thread-safe way.
    static const int library_ready = mysql_library_init(0, nullptr, nullptr);
    drop();
    connection_ = library_ready == 0 ? mysql_init(nullptr) : nullptr;
    if (!connection_) fail("the MariaDB connector cannot start");
    for (const mysql_option option : {MYSQL_OPT_CONNECT_TIMEOUT, MYSQL_OPT_READ_TIMEOUT, MYSQL_OPT_WRITE_TIMEOUT}) {
      mysql_options(connection_, option, &timeout_seconds);
    }
    const unsigned tcp = MYSQL_PROTOCOL_TCP;  // Otherwise "localhost" would mean a Unix socket, whatever the port.
    const unsigned off = 0;
    mysql_options(connection_, MYSQL_OPT_PROTOCOL, &tcp);
    mysql_options(connection_, MYSQL_OPT_LOCAL_INFILE, &off);
    mysql_options(connection_, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    if (!mysql_real_connect(connection_, url_.host.c_str(), url_.user.c_str(), url_.password.c_str(),
                            url_.database.c_str(), url_.port, nullptr, CLIENT_FOUND_ROWS)) {
      fail(mysql_error(connection_));
    }
    // A lock is given up on before the socket's timeout, so that a conflict is not mistaken for an outage. The database
    // hangs up on a silent connection, which frees the locks of a machine that has vanished. In a cluster that has to
    // happen before the node's lease ends.
    const std::string settings = fmt::format(
        "SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', autocommit = 1, "
        "completion_type = 'NO_CHAIN', innodb_lock_wait_timeout = {}, wait_timeout = {}",
        timeout_seconds - 1, options_.is_in_cluster ? 2 : 120);
    command(settings.c_str());
    replace_lost_connection();
  }

  void expect_usable() {
    if (!connection_) fail("the connection was lost");
    if (has_conflict_) throw Conflict("the transaction has met a conflict");
  }

  void command(const char* text) {
    expect_usable();
    if (mysql_query(connection_, text) != 0) fail(mysql_error(connection_));
  }

  MYSQL_STMT* prepared(std::string_view text) {
    expect_usable();
    if (const auto known = statements_.find(text); known != statements_.end()) return known->second;
    MYSQL_STMT* statement = mysql_stmt_init(connection_);
    if (!statement) fail(mysql_error(connection_));
    if (mysql_stmt_prepare(statement, text.data(), text.size()) != 0) {
      const unsigned code = mysql_stmt_errno(statement);
      const std::string cause = mysql_stmt_error(statement);
      mysql_stmt_close(statement);
      fail_statement(code, cause);
    }
    statements_.emplace(text, statement);
    return statement;
  }

  static bool is_conflict(unsigned code) { return code == ER_LOCK_DEADLOCK || code == ER_LOCK_WAIT_TIMEOUT; }

  [[noreturn]] void fail_statement(unsigned code, std::string_view cause) {
    if (code == ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION) throw ReadOnly(std::string(cause));
    if (code == ER_STATEMENT_TIMEOUT && waits_for_locks_) {
      has_conflict_ = true;
      throw PossibleConflict(std::string(cause));
    }

    if (in_savepoint_ && !is_conflict(code)) throw SqlError(std::string(cause));
    fail(cause, code);
  }

  [[noreturn]] void fail(std::string_view cause) { fail(cause, connection_ ? mysql_errno(connection_) : 0); }

  [[noreturn]] void fail(std::string_view cause, unsigned code) {
    const std::string message = fmt::format("MySQL at {}:{}: {}", url_.host, url_.port, cause);
    if (is_conflict(code)) {
      has_conflict_ = true;
      throw Conflict(message);
    }
    drop();
    if (code >= CR_MIN_ERROR && code <= CR_MAX_ERROR) throw Outage(message);  // These are the connector's own errors.
    throw SqlError(message);
  }

  void drop() noexcept {
    // The connection goes first, so that closing the statements sends nothing.
    if (connection_) mysql_close(std::exchange(connection_, nullptr));
    isolation_for_.reset();
    forget_transaction();
    close_statements();
  }

  void forget_transaction() noexcept {
    has_conflict_ = false;
    in_savepoint_ = false;
    holds_rows_ = false;
    waits_for_locks_ = false;
    is_serializable_ = false;
    held_.clear();
  }

  void close_statements() noexcept {
    for (const auto& [text, statement] : statements_) mysql_stmt_close(statement);
    statements_.clear();
  }

  MysqlUrl url_;
  MysqlOptions options_;
  MYSQL* connection_ = nullptr;
  std::map<std::string, MYSQL_STMT*, std::less<>> statements_;
  HeldRows held_{std::bind_front(&Mysql::send_rows, this)};
  std::optional<Access> isolation_for_;
  std::unique_ptr<Mysql> unlocked_;
  std::string own_lock_;  // It marks this connection, whose id may be another's once the database has restarted.
  bool has_claimed_ = false;
  bool seeks_bad_row_ = false;  // It lasts until the next commit.

  // These describe the current transaction.
  bool has_conflict_ = false;
  bool holds_rows_ = false;
  bool is_serializable_ = false;
  bool waits_for_locks_ = false;
  bool in_savepoint_ = false;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace

std::unique_ptr<Sql> connect_mysql(const std::string& url, MysqlOptions options) {
  return std::make_unique<Mysql>(MysqlUrl::parse(url), options);
}

}  // namespace parlor::store

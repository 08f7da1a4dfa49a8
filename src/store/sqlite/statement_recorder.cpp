#include "store/sqlite/statement_recorder.h"

#include "base/overloaded.h"

namespace parlor::store {
namespace {

/// It writes a flat list, in which each statement is followed by the list of its values.
class StatementRecorder final : public Sql {
 public:
  Data statements() const {
    std::string head;
    Writer(head).list(2 * count_);
    return Data(head + items_);
  }

  std::int64_t execute(std::string_view statement, std::span<const Param> params, const OnRow& on_row) override {
    if (on_row) refuse();
    Writer out(items_);
    out.text(statement).list(params.size());
    for (const Param& param : params) {
      std::visit(Overloaded{
                     [&](std::monostate) { out.null(); },
                     [&](std::int64_t number) { out.integer(number); },
                     [&](Real real) { out.real(real.number); },
                     [&](std::string_view text) { out.text(text); },
                     [&](Blob blob) { out.bytes(blob.bytes); },
                 },
                 param.value);
    }
    ++count_;
    return 0;
  }

  const Engine& engine() const override { return sqlite_engine(); }
  bool can_read() const override { return false; }
  void begin(Access /*access*/) override { refuse(); }
  void commit() override { refuse(); }
  void rollback() noexcept override {}
  void savepoint(Savepoint /*step*/) override { refuse(); }
  bool claim() override { refuse(); }

 private:
  /// It is an outage to the work, which is then not refused but runs on the database.
  [[noreturn]] static void refuse() { throw Outage("work that is being recorded can only write"); }

  std::string items_;
  std::size_t count_ = 0;
};

}  // namespace

Data record_statements(const Work& work) {
  StatementRecorder recorder;
  work(recorder);
  return recorder.statements();
}

void run_recorded(Sql& sql, Node statements) {
  for (Cursor items = statements.items(); items;) {
    const std::string_view statement = items.next().text();
    std::vector<Param> params;
    for (Cursor values = items.next().items(); values;) params.push_back(Param::of(values.next()));
    sql.execute(statement, params, {});
  }
}

}  // namespace parlor::store

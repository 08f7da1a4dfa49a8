#pragma once

#include <deque>

#include "host/service_list.h"
#include "store/connect.h"

namespace parlor::test {

/// A real database in memory, whose lanes run only when a test says so.
class ManualDatabase final : public store::Backend {
 public:
  ManualDatabase() {
    host::schema().migrate(*sql);
    take_ids(1);
  }

  void submit(store::Lane lane, store::Job job) override { lanes_[lane].push_back(std::move(job)); }
  std::size_t waiting_in(store::Lane lane) { return lanes_[lane].size(); }

  void commit(const store::Work& work) const {
    store::Transaction transaction(*sql, store::Access::write);
    work(*sql);
    transaction.commit();
  }

  void run(store::Lane lane) {
    for (const store::Job& job : std::exchange(lanes_[lane], {})) {
      commit(job.work);
      job.done(true);
    }
  }

  void fail(store::Lane lane) {
    for (const store::Job& job : std::exchange(lanes_[lane], {})) job.done(false);
  }

  std::int64_t rows(const std::string& table) const { return sql->number("SELECT COUNT(*) FROM " + table).value(); }

  const std::unique_ptr<store::Sql> sql = store::connect_sqlite(":memory:", store::Access::write);

 private:
  std::map<store::Lane, std::deque<store::Job>> lanes_;
};

}  // namespace parlor::test

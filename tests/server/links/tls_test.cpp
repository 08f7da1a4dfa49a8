#include "net/tls/tls.h"

#include <openssl/pem.h>

#include <csignal>
#include <future>

#include "net/link_set.h"
#include "net/network.h"
#include "platform/clock.h"
#include "server/links/tls_client.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test::tls_test {
namespace {

using namespace std::chrono_literals;
using Ticket = TlsClient::Ticket;

/// Writes a new key and a self-signed certificate into one file. `padding` makes the certificate longer.
void write_certificate(const std::filesystem::path& file, std::size_t padding = 0) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::unique_ptr<X509, decltype(&X509_free)> certificate(X509_new(), X509_free);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
  const std::vector<unsigned char> text(padding + 1, 'x');
  X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate.get()), "description", V_ASN1_UTF8STRING, text.data(),
                             static_cast<int>(text.size()), -1, 0);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), EVP_sha256());
  const std::unique_ptr<BIO, decltype(&BIO_free)> output(BIO_new_file(file.c_str(), "w"), BIO_free);
  PEM_write_bio_X509(output.get(), certificate.get());
  PEM_write_bio_PrivateKey(output.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr);
}

/// Answers each byte with the number of its loop.
class LoopTeller final : public net::Protocol {
 public:
  explicit LoopTeller(net::Link& link) : link_(link) {}

  std::size_t receive(std::span<char> input) override {
    link_.output().append(input.size(), static_cast<char>('0' + link_.loop().index()));
    return input.size();
  }

 private:
  net::Link& link_;
};

/// Passes tasks to real workers, but a test can hold them back.
class HeldWorkers final : public net::Workers {
 public:
  bool submit(net::ClientKey client, net::Loop::Task task) override {
    const std::scoped_lock lock(mutex_);
    if (!holding_) return threads.submit(client, std::move(task));
    held_.push_back(std::move(task));
    return true;
  }

  void hold() {
    const std::scoped_lock lock(mutex_);
    holding_ = true;
  }

  void await_held(std::size_t count) {
    eventually([&] {
      const std::scoped_lock lock(mutex_);
      return held_.size() == count;
    });
  }

  /// Runs the held tasks on this thread. Later tasks are held too.
  void run_held() {
    std::unique_lock lock(mutex_);
    const std::vector<net::Loop::Task> tasks = std::exchange(held_, {});
    lock.unlock();
    for (const net::Loop::Task& task : tasks) task();
  }

  void release() {
    {
      const std::scoped_lock lock(mutex_);
      holding_ = false;
    }
    run_held();
  }

  net::WorkerThreads threads{2, 1000};

 private:
  std::mutex mutex_;
  bool holding_ = false;
  std::vector<net::Loop::Task> held_;
};

/// A TLS port on three loops. Each client gives its address in a PROXY header.
class TlsPort {
 public:
  static constexpr std::string_view unthrottled = "192.0.2.99";

  TlsPort(const std::filesystem::path& pem, net::TlsLimits tls_limits, net::LinkLimits link_limits)
      : tls(pem, pem, workers, tls_limits) {
    for (net::Loop* loop : network_.loops()) links_.emplace_back(*loop, link_limits, limiter, online_);
    const auto accept = [this](net::Loop& loop, net::Link& link) {
      link.start(links_[loop.index()], [](net::Link& own) { return std::make_unique<LoopTeller>(own); });
    };
    port = network_.listen({"127.0.0.1"}, 0, {.accept = accept, .tls = &tls, .proxies = &proxies_});
    network_.start();
  }

  ~TlsPort() {
    network_.stop();
    workers.threads.stop();
  }

  void on_each_loop(const std::function<void(net::LinkSet&)>& task) {
    for (net::LinkSet& links : links_) {
      const auto done = std::make_shared<std::promise<void>>();
      std::future<void> future = done->get_future();
      links.loop().post([&task, &links, done] {
        task(links);
        done->set_value();
      });
      future.wait();
    }
  }

  std::size_t link_count() {
    std::size_t count = 0;
    on_each_loop([&](net::LinkSet& links) { count += links.size(); });
    return count;
  }

  HeldWorkers workers;
  net::Tls tls;
  // With so little CPU time allowed, the debt of one handshake lasts for a while.
  net::ConnectionLimiter limiter{{.work = {.address = {1, 1 << 20, 1 << 20}}}, {std::string(unthrottled)}};
  std::uint16_t port = 0;

 private:
  const net::AddressRanges proxies_{{"127.0.0.1"}};
  std::atomic<int> online_ = 0;
  net::Network network_{3};
  std::deque<net::LinkSet> links_;
};

/// The parameter is the version of TLS.
class TlsHandshakes : public testing::TestWithParam<int> {
 protected:
  TlsHandshakes() {
    std::signal(SIGPIPE, SIG_IGN);
    write_certificate(pem);
  }

  void start(net::TlsLimits limits = {}, Millis timeout_ms = 600'000) {
    server.emplace(pem, limits, net::LinkLimits{.timeout_ms = timeout_ms, .hello_timeout_ms = timeout_ms});
  }

  TlsClient& connect(std::string_view address = TlsPort::unthrottled, const Ticket& ticket = nullptr) {
    TlsClient& client = clients_.emplace_back(server->port, GetParam(), ticket);
    client.socket.write(fmt::format("PROXY TCP4 {} 127.0.0.1 1 1\r\n", address));
    return client;
  }

  TlsClient& begin_handshake(std::string_view address = TlsPort::unthrottled) {
    TlsClient& client = connect(address);
    client.send_hello();
    return client;
  }

  static std::string loop_of(TlsClient& client) {
    client.write("?");
    return client.read(1);
  }

  Ticket new_ticket() {
    TlsClient& client = connect();
    loop_of(client);
    return client.ticket();
  }

  /// The link must work whether or not it was resumed.
  bool resumes(const Ticket& ticket) {
    TlsClient& client = connect(TlsPort::unthrottled, ticket);
    loop_of(client);
    client.socket.close();
    return client.resumed();
  }

  static bool is_dropped(TlsClient& client) { return client.socket.read_to_end().empty(); }

  ScratchFolder folder;
  const std::filesystem::path pem = folder.path / "server.pem";
  std::optional<TlsPort> server;

 private:
  std::list<TlsClient> clients_;
};

TEST_P(TlsHandshakes, ResumeOnEveryLoop) {
  start();
  Ticket ticket = new_ticket();
  EXPECT_EQ(SSL_SESSION_get_ticket_lifetime_hint(ticket.get()), 7200U);
  EXPECT_EQ(SSL_SESSION_get_max_early_data(ticket.get()), 0U);
  std::set<std::string> loops;
  for (int link = 0; link < 3; ++link) {
    TlsClient& client = connect(TlsPort::unthrottled, ticket);
    loops.insert(loop_of(client));
    EXPECT_TRUE(client.resumed());
    ticket = client.ticket();
  }
  EXPECT_EQ(loops.size(), 3U);
  EXPECT_EQ(server->tls.counts().full, 1);
  EXPECT_EQ(server->tls.counts().resumed, 3);
}

TEST_P(TlsHandshakes, AreFullWithTheTicketOfAnotherServer) {
  start();
  const Ticket foreign = new_ticket();
  start();
  const Ticket own = new_ticket();
  EXPECT_FALSE(resumes(foreign));
  EXPECT_TRUE(resumes(own));
}

TEST_P(TlsHandshakes, AreFullWithAChangedTicket) {
  start();
  const Ticket ticket = new_ticket();
  const unsigned char* bytes = nullptr;
  std::size_t size = 0;
  SSL_SESSION_get0_ticket(ticket.get(), &bytes, &size);
  const_cast<unsigned char*>(bytes)[size / 2] ^= 1U;
  EXPECT_FALSE(resumes(ticket));
}

TEST_P(TlsHandshakes, AreFullWithAnExpiredTicket) {
  start({.ticket_lifetime = 1s});
  const Ticket ticket = new_ticket();
  ASSERT_TRUE(SSL_SESSION_has_ticket(ticket.get()));
  eventually([&] { return !resumes(ticket); });
}

TEST_P(TlsHandshakes, ResumeAfterOneRotationOfTheKeysButNotAfterTwo) {
  start();
  const Ticket older = new_ticket();
  server->tls.rotate_ticket_keys();
  const Ticket newer = new_ticket();
  EXPECT_TRUE(resumes(older));
  server->tls.rotate_ticket_keys();
  EXPECT_FALSE(resumes(older));
  EXPECT_TRUE(resumes(newer));
}

TEST_P(TlsHandshakes, AreFullAfterTheCertificateHasChanged) {
  start();
  const Ticket ticket = new_ticket();
  EXPECT_TRUE(resumes(ticket));
  TlsClient& halfway = begin_handshake();
  eventually([&] { return halfway.socket.readable(); });
  write_certificate(pem);
  eventually([&] { return !resumes(ticket); });
  EXPECT_TRUE(resumes(new_ticket()));

  loop_of(halfway);
  EXPECT_FALSE(resumes(halfway.ticket()));
}

TEST_P(TlsHandshakes, TakeAHelloThatComesAByteAtATime) {
  start();
  TlsClient& client = connect();
  const std::string hello = client.take_output();
  server->workers.hold();
  for (const char byte : hello.substr(0, 12)) {
    client.socket.write({&byte, 1});
    server->workers.await_held(1);
    server->workers.run_held();
  }
  server->workers.release();
  client.socket.write(hello.substr(12));
  EXPECT_EQ(loop_of(client), "0");
}

TEST_P(TlsHandshakes, SendALongCertificate) {
  write_certificate(pem, 90'000);
  start();
  EXPECT_EQ(loop_of(connect()), "0");
}

TEST_P(TlsHandshakes, KeepTheDataThatFollowsThem) {
  start();
  for (const Ticket& ticket : {Ticket(), new_ticket()}) {
    TlsClient& client = connect(TlsPort::unthrottled, ticket);
    client.write(std::string(40'000, '?'));
    const std::string answer = client.read(40'000);
    EXPECT_EQ(answer, std::string(40'000, answer[0]));
  }
}

TEST_P(TlsHandshakes, DoNotHoldUpOpenLinksWhileTheyWait) {
  start();
  TlsClient& open = connect();
  loop_of(open);
  server->workers.hold();
  for (int link = 0; link < 3; ++link) begin_handshake();
  server->workers.await_held(3);
  EXPECT_EQ(loop_of(open), "0");
}

TEST_P(TlsHandshakes, AreRefusedWhenHalfOfTheQueueIsFullUnlessTheyHaveBegun) {
  start({.max_waiting_steps = 6});
  TlsClient& begun = begin_handshake();
  eventually([&] { return begun.socket.readable(); });
  server->workers.hold();
  const std::array waiting{&begin_handshake(), &begin_handshake(), &begin_handshake()};
  server->workers.await_held(3);
  EXPECT_TRUE(is_dropped(begin_handshake()));
  EXPECT_EQ(server->tls.counts().refused, 1);

  std::future<std::string> answer = std::async(std::launch::async, [&] { return loop_of(begun); });
  server->workers.await_held(4);
  server->workers.release();
  EXPECT_EQ(answer.get(), "0");
  for (TlsClient* client : waiting) loop_of(*client);
  loop_of(connect());
  EXPECT_EQ(server->tls.counts().full, 5);
}

TEST_P(TlsHandshakes, AreRefusedWhenTheQueueIsFullEvenIfTheyHaveBegun) {
  start({.max_waiting_steps = 2});
  std::vector<TlsClient*> begun;
  server->workers.hold();
  for (int link = 0; link < 3; ++link) {
    begun.push_back(&connect());
    begun.back()->socket.write("\x16");
    server->workers.await_held(1);
    server->workers.run_held();
  }
  begun[0]->socket.write("\x03");
  begun[1]->socket.write("\x03");
  server->workers.await_held(2);
  begun[2]->socket.write("\x03");
  EXPECT_TRUE(is_dropped(*begun[2]));
  EXPECT_EQ(server->tls.counts().refused, 1);
}

TEST_P(TlsHandshakes, OfOneAddressLeaveRoomForOthers) {
  start({.max_waiting_steps = 16});
  server->workers.hold();
  for (int link = 0; link < 4; ++link) begin_handshake("192.0.2.1");
  server->workers.await_held(4);
  EXPECT_TRUE(is_dropped(begin_handshake("192.0.2.1")));

  TlsClient& other = begin_handshake("192.0.2.2");
  server->workers.await_held(5);
  server->workers.release();
  EXPECT_EQ(loop_of(other), "2");
}

TEST_P(TlsHandshakes, AreChargedToTheirAddress) {
  start();
  server->workers.hold();
  TlsClient& client = begin_handshake("192.0.2.1");
  server->workers.await_held(1);
  // The debt is read for a time in the past, so that no more of it is paid off while the test runs.
  Millis now = 0;
  server->on_each_loop([&](net::LinkSet& links) { now = links.loop().now(); });
  const net::Nanos cpu_before = platform::thread_cpu_ns();
  server->workers.run_held();
  const net::Nanos cpu = platform::thread_cpu_ns() - cpu_before;
  eventually([&] { return client.socket.readable(); });

  // The address pays off one microsecond in each millisecond.
  const auto usage = server->limiter.admit("192.0.2.1", now).address_usage;
  EXPECT_FALSE(usage->work.is_paid_off(now + cpu / 1000 / 2));
}

TEST_P(TlsHandshakes, EndWhenTheClientLeavesWhileAStepWaits) {
  start();
  server->workers.hold();
  TlsClient& client = begin_handshake();
  server->workers.await_held(1);
  client.socket.close();
  server->workers.release();
  eventually([&] { return server->link_count() == 0; });
  EXPECT_EQ(loop_of(connect()), "1");
}

TEST_P(TlsHandshakes, TimeOutWhileAStepWaits) {
  start({}, 300);
  server->workers.hold();
  TlsClient& client = begin_handshake();
  EXPECT_TRUE(is_dropped(client));
  client.socket.close();
  eventually([&] { return server->link_count() == 0; });
  server->workers.release();
  EXPECT_EQ(server->tls.counts().full, 0);
}

TEST_P(TlsHandshakes, EndWhenTheirLinksAreClosedWhileAStepWaits) {
  start();
  server->workers.hold();
  TlsClient& client = begin_handshake();
  server->workers.await_held(1);
  server->on_each_loop([](net::LinkSet& links) { links.stop({"shutdown", "the test stops"}); });
  server->workers.release();
  EXPECT_TRUE(is_dropped(client));
  client.socket.close();
  eventually([&] { return server->link_count() == 0; });
}

TEST_P(TlsHandshakes, IgnoreTheResultOfAStepThatRanWhileItsLinkWasClosed) {
  start();
  server->workers.hold();
  TlsClient& client = begin_handshake();
  server->workers.await_held(1);
  server->on_each_loop([&](net::LinkSet& links) {
    if (links.size() == 0) return;
    std::jthread([&] { server->workers.run_held(); }).join();
    links.stop({"shutdown", "the test stops"});
  });
  EXPECT_TRUE(is_dropped(client));
}

INSTANTIATE_TEST_SUITE_P(, TlsHandshakes, testing::Values(TLS1_2_VERSION, TLS1_3_VERSION),
                         [](const auto& version) { return version.param == TLS1_2_VERSION ? "tls_1_2" : "tls_1_3"; });

using TlsServer = ServerTest;

TEST_F(TlsServer, StopsWhileItsWorkersRunHandshakes) {
  std::signal(SIGPIPE, SIG_IGN);
  const ScratchFolder folder;
  settings.tls_certificate = settings.tls_key = folder.path / "server.pem";
  write_certificate(settings.tls_key);
  std::list<TlsClient> clients;
  for (int link = 0; link < 100; ++link)
    clients.emplace_back(ports().at(link % 2 == 0 ? "tcp" : "http"), TLS1_3_VERSION);
  for (TlsClient& client : clients) client.send_hello();
  clients.front().finish_handshake();
  for (int link = 0; link < 20; ++link) clients.pop_back();
  stop();
  // This would throw if a socket had stayed open.
  for (TlsClient& client : clients) EXPECT_NO_THROW(client.socket.read_to_end());
}

}  // namespace
}  // namespace parlor::test::tls_test

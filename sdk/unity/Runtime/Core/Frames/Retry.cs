using System;

namespace Parlor
{
    /// <summary>Makes one call at a time. After a failure it pauses, or stops if the cause will not pass.</summary>
    internal sealed class Retry
    {
        private const double PauseMs = 500;

        // A call can fail once or twice for a lost session or a moving room, and that needs nobody's attention.
        private const int FailuresToReport = 4;

        private readonly Client _client;
        private readonly string _matchId;
        private double _readyAt;
        private int _failures;
        private bool _isStopped;

        public Retry(Client client)
        {
            _client = client;
            _matchId = client.Room?.MatchId;
        }

        public bool IsReady =>
            !_isStopped && _client.Status.State == LinkState.Online && _client.Clock.LocalMs >= _readyAt;

        public void Call<T>(Request<T> request, Action<T> succeeded)
        {
            _readyAt = double.PositiveInfinity;
            _client.Call(request).Then(
                result =>
                {
                    _readyAt = 0;
                    _failures = 0;
                    succeeded(result);
                },
                error => Fail(request.Route, error));
        }

        public void Pause() => _readyAt = _client.Clock.LocalMs + PauseMs;

        public void Resume() => _isStopped = false;

        private static bool MayPass(string code) =>
            code == "unavailable" || code == "throttled" || code == "busy" || code == "forgotten" ||
            code == "session_lost" || code == "queue_full" || code == "timeout";

        private void Fail(string route, ParlorException error)
        {
            Pause();
            _isStopped = !MayPass(error.Code);

            // A call that was on its way when the client left the match is expected to fail.
            if (_client.Status.State == LinkState.Closed || _client.Room?.MatchId != _matchId) return;
            if (!_isStopped && ++_failures != FailuresToReport) return;
            string what = _isStopped ? "was refused" : "keeps failing";
            _client.Options.Report(new ParlorException(error.Code, $"{route} {what}: {error.Message}"));
        }
    }
}

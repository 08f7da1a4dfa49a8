using System;

namespace Parlor
{
    /// <summary>Makes one call at a time, and pauses after one that fails.</summary>
    internal sealed class Retry
    {
        private const double PauseMs = 500;

        // A call can fail once or twice for a lost session or a moving room, and that needs nobody's attention.
        private const int FailuresToReport = 4;

        private readonly Client _client;
        private double _readyAt;
        private int _failures;

        public Retry(Client client)
        {
            _client = client;
        }

        public bool IsReady => _client.Status.State == LinkState.Online && _client.Clock.LocalMs >= _readyAt;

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
                error =>
                {
                    Pause();
                    if (++_failures != FailuresToReport) return;
                    _client.Options.Report(
                        new ParlorException(error.Code, $"{request.Route} keeps failing: {error.Message}"));
                });
        }

        public void Pause() => _readyAt = _client.Clock.LocalMs + PauseMs;
    }
}

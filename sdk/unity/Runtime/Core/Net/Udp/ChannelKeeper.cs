using System;

namespace Parlor
{
    /// <summary>Opens a link's channel when it is first needed, and chooses between the two for each notify.</summary>
    internal sealed class ChannelKeeper : IDisposable
    {
        // A room without ticks needs the channel for this long after each signal.
        private const double LingerMs = 10000;

        private readonly IDatagramTransport _transport;
        private readonly FrameStream _link;
        private readonly PushOrder _order;
        private readonly ServerClock _clock;
        private readonly Action _addressChanged;

        // Null until a channel has been asked for.
        private Outbox _outbox;
        private long _signalsHeard;
        private double _signalAt = double.NegativeInfinity;

        public ChannelKeeper(
            IDatagramTransport transport, FrameStream link, PushOrder order, ServerClock clock, Action addressChanged)
        {
            _transport = transport;
            _link = link;
            _order = order;
            _clock = clock;
            _addressChanged = addressChanged;
        }

        /// <summary>Null until the server has granted one.</summary>
        public Channel Channel { get; private set; }

        private bool Works => Channel != null && Channel.Works;

        public void Granted(ChannelGrant grant)
        {
            if (_outbox == null || Channel != null) throw ParlorException.BadValue("nobody asked for a channel");
            IDatagramSocket socket = _transport.OpenDatagrams(grant.Host, grant.Port);
            Channel = new Channel(socket, grant, _outbox, _order, _clock, _addressChanged);
        }

        /// <summary>False if the caller has to send it, as an ordinary notify.</summary>
        public bool TryNotify<T>(string route, T data, Codec<T> codec)
        {
            if (route == Outbox.UnreliableRoute) _signalAt = _clock.LocalMs;
            if (_outbox == null || !Outbox.Takes(route)) return false;
            if (_outbox.Add(route, data, codec, Works)) Channel.SendSoon();
            return true;
        }

        /// <summary>Call it before any other message, which must not overtake them.</summary>
        public void CopyRepeatedToLink() => _outbox?.CopyRepeatedToLink();

        public void KeepTime()
        {
            if (_order.Signals != _signalsHeard) _signalAt = _clock.LocalMs;
            _signalsHeard = _order.Signals;
            bool isNeeded = _order.Tick != null || _clock.LocalMs - _signalAt < LingerMs;
            if (isNeeded && _outbox == null) AskForChannel();
            if (Channel == null) return;
            if (!Channel.Works)
            {
                _outbox.MoveRepeatedToLink();
                _outbox.DropUnreliable();
            }
            Channel.KeepTime(isNeeded);
        }

        public void Dispose() => Channel?.Dispose();

        private void AskForChannel()
        {
            _outbox = new Outbox(_link);
            _link.Begin().List(1).Integer((int)ClientMessage.OpenChannel);
            _link.End();
        }
    }
}

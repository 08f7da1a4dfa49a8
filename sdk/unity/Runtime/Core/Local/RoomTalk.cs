namespace Parlor.Local
{
    /// <summary>Chat and signals, which go from member to member and which the rules do not see.</summary>
    internal sealed class RoomTalk
    {
        private const int MaxChatCharacters = 200;
        private const int MaxMutedKept = 64;

        private readonly RoomData _data;

        // Null outside a world.
        private readonly Interest _interest;

        public RoomTalk(RoomData data, Interest interest)
        {
            _data = data;
            _interest = interest;
        }

        public void Chat(LocalLink link, Arguments args)
        {
            Member speaker = _data.MemberOf(link);
            Value line = speaker.Who;
            line["seat"] = speaker.Seat == null ? Value.Null : speaker.Seat.Value;
            line["text"] = args.Label("text", MaxChatCharacters);
            bool isForWatchers = speaker.Seat == null && _data.Spec.Settings.Secrets && _data.IsPlaying;
            foreach (Member listener in _data.Members)
            {
                if (isForWatchers && listener.Seat != null) continue;
                if (listener.Muted.Contains(speaker.Who.Id)) continue;
                if (_interest?.AreInSight(listener.Seat.Value, speaker.Seat.Value) == false) continue;
                listener.Link.Push("chat", line);
            }
        }

        public MuteList Mute(LocalLink link, Arguments args)
        {
            var list = new MuteList { Muted = _data.MemberOf(link).Muted };
            string player = args.OptionalText("player");
            bool mutes = args.Bool("muted", true);
            if (player == null) return list;
            if (!list.Muted.Remove(player) && _data.MemberOf(player) == null) throw LocalRefusal.NoSuchPlayer();
            if (mutes) list.Muted.Add(player);
            if (list.Muted.Count > MaxMutedKept) list.Muted.RemoveAt(0);
            return list;
        }

        public void Send(LocalLink link, Value data, bool toSender)
        {
            Value signal = SignalFrom(link, data);
            foreach (Member member in _data.Members)
            {
                if (toSender || member.Link != link) member.Link.Push("relay", signal);
            }
        }

        public void SendTo(LocalLink link, Arguments args)
        {
            Value signal = SignalFrom(link, args.All["data"]);
            int seat = args.OptionalInt("seat") ?? throw LocalRefusal.BadArgument("seat: expected a number");
            Member receiver = _data.Members.Find(member => member.Seat == seat);
            if (receiver == null) throw new LocalRefusal("no_such_seat", "nobody sits there");
            receiver.Link.Push("relay", signal);
        }

        public void SendUnreliable(LocalLink link, Arguments args)
        {
            if (args.Has("seat")) SendTo(link, args);
            else Send(link, args.All["data"], toSender: false);
        }

        private Value SignalFrom(LocalLink link, Value data)
        {
            if (!_data.Spec.Settings.Signals) throw new LocalRefusal("no_signals", "this game does not relay data");
            return Value.List(_data.MemberOf(link).Seat ?? throw LocalRefusal.NotSeated(), data);
        }
    }
}

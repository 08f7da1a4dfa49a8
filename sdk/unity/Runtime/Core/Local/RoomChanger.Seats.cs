using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Local
{
    // How players take seats and give them up.
    internal sealed partial class RoomChanger
    {
        private const int MaxKickedKept = 64;

        public void Join(LocalLink link, Arguments args)
        {
            if (_spec.Settings.IsWorld) throw new LocalRefusal("needs_character", "call world.enter");
            if (_data.Kicked.Contains(link.Who.Id)) throw new LocalRefusal("kicked", "the owner has sent you out");
            if (args.Bool("watch", false))
            {
                _data.Members.Add(new Member(link, null));
                return;
            }
            if (_data.IsCovered(link.Who) && _data.FreeSeats > 0)
            {
                throw new LocalRefusal("room_full", "a bot plays in your seat until this match ends");
            }
            int seat = ChooseSeat(args.OptionalInt("seat"));
            Admit(new Member(link, seat), _spec.DataFor(seat, link.Who, false, args.Map("args")));
            if (_spec.Settings.DropIn && _data.Phase == Phase.Waiting) StartMatch(_data.TakenSeats());
            else EnterRunningMatch(seat);
        }

        public void EnterWorld(LocalLink link, Character character)
        {
            int seat = ChooseSeat(null);
            Admit(new Member(link, seat, character), null);
            if (_data.Phase == Phase.Waiting) StartMatch(_data.TakenSeats());
            _rules.Enter(_data.State, seat, character.Name, character.Data.ToReader(), _step);
            AfterGame(null);
        }

        /// <summary>Seats the people and then bots, and starts the match. `data` has an item for each seat.</summary>
        public void SeatGroup(List<LocalLink> people, byte[][] data)
        {
            for (int seat = 0; seat < data.Length; seat++)
            {
                if (seat < people.Count) Admit(new Member(people[seat], seat), data[seat]);
                else AdmitBot(seat, RoomData.DefaultBotLevel, data[seat]);
            }
            _data.IsUnplayed = true;
            StartMatch(_data.TakenSeats());
        }

        public void AddBot(Member sender, Arguments args)
        {
            ExpectOwner(sender);
            if (!_spec.HasBot) throw new LocalRefusal("no_bots", "this game has no bot");
            int level = args.OptionalInt("level") ?? RoomData.DefaultBotLevel;
            if (level < 1 || level > RoomData.MaxBotLevel) throw LocalRefusal.BadArgument("level: expected 1 to 3");
            int seat = ChooseSeat(args.OptionalInt("seat"));
            AdmitBot(seat, level, _spec.DataFor(seat, RoomData.BotIn(seat), true, args.Map("args")));
            EnterRunningMatch(seat);
            StartIfReady();
        }

        public void Kick(Member sender, string player)
        {
            ExpectOwner(sender);
            Member target = _data.MemberOf(player);
            int? seat = target != null ? target.Seat : SeatOfBot(player);
            if (target == null && seat == null) throw LocalRefusal.NoSuchPlayer();
            if (target == sender) throw LocalRefusal.BadArgument("player: to go yourself, call room.leave");
            if (IsInMatch(seat) && (_spec.HasMatches || _seats[seat.Value].Data != null))
            {
                throw new LocalRefusal("already_playing", "a player cannot be kicked during a match");
            }
            if (target == null)
            {
                RemoveBot(seat.Value);
                return;
            }
            if (_data.Kicked.Count == MaxKickedKept) _data.Kicked.RemoveAt(0);
            _data.Kicked.Add(player);
            Remove(target, "kicked");
        }

        public void Remove(Member leaver, string reason)
        {
            EraseMember(leaver);
            _effects.Leaver = leaver;
            _effects.LeaveReason = reason;
            if (leaver.Seat == null) return;

            int seat = leaver.Seat.Value;
            bool wasInMatch = IsInMatch(seat);
            _seats[seat].Person = null;
            _seats[seat].Ready = _seats[seat].Autoplay = _seats[seat].SitsOut = false;
            _seats[seat].Overruled = _seats[seat].Lag = 0;
            StoreCharacter(leaver);
            if (wasInMatch) LeaveMatch(seat, leaver.Who);

            if (_data.PeopleSeated == 0) _data.SeatsWhere(other => other.Bot != null).ForEach(RemoveBot);
            bool nobodyPlays = _seats.All(other => other.Person == null || other.SitsOut);
            if (nobodyPlays && _data.IsPlaying && !_spec.Settings.DropIn)
            {
                _step.Finish(new MatchResult { Reason = "abandoned" });
                AfterGame(null);
            }
            // The others may have been waiting only for this player to be ready.
            if (_data.PeopleSeated > 0) StartIfReady();
        }

        /// <summary>As on a server, the last watcher takes the place of a watcher who leaves.</summary>
        private void EraseMember(Member leaver)
        {
            List<Member> members = _data.Members;
            int place = members.IndexOf(leaver);
            int last = leaver.Seat == null ? members.FindLastIndex(member => member.Seat == null) : place;
            members[place] = members[last];
            members.RemoveAt(last);
        }

        private void ExpectOwner(Member sender)
        {
            if (sender != _data.Owner) throw new LocalRefusal("not_owner", "only the room's owner can");
        }

        private bool IsInMatch(int? seat) => seat != null && _data.IsPlaying && !_seats[seat.Value].SitsOut;

        private int? SeatOfBot(string player) =>
            _data.SeatsWhere(seat => seat.Bot != null)
                .Where(seat => RoomData.BotIn(seat).Id == player)
                .Select(seat => (int?)seat)
                .FirstOrDefault();

        /// <summary>Without a wish, it is the first free seat of the smallest team.</summary>
        private int ChooseSeat(int? wanted)
        {
            if (wanted < 0 || wanted >= _seats.Length)
            {
                throw LocalRefusal.BadArgument(FormattableString.Invariant($"seat: expected 0 to {_seats.Length - 1}"));
            }
            List<int> taken = _data.TakenSeats();
            if (taken.Contains(wanted ?? -1)) throw new LocalRefusal("seat_taken", "someone else has that seat");
            if (_data.FreeSeats == 0) throw new LocalRefusal("room_full", "no seat is free");
            return wanted ?? _data.SeatsWhere(seat => !seat.IsTaken)
                .OrderBy(seat => taken.Count(other => _spec.SideOf(other) == _spec.SideOf(seat)))
                .First();
        }

        private void Admit(Member newcomer, byte[] data)
        {
            PrepareSeat(newcomer.Seat.Value, data);
            _seats[newcomer.Seat.Value].Person = newcomer;
            _data.Members.Add(newcomer);
        }

        private void AdmitBot(int seat, int level, byte[] data)
        {
            PrepareSeat(seat, data);
            _seats[seat].Bot = level;
        }

        private void PrepareSeat(int seat, byte[] data)
        {
            // The newcomer must not inherit the last player's view.
            if (_data.Phase == Phase.Over)
            {
                _data.Phase = Phase.Waiting;
                _data.Result = null;
                _data.MatchId = null;
                _data.State = null;
                for (int other = 0; other < _seats.Length; other++) _seats[other].SitsOut = false;
            }
            _data.Sheet = new ScoreSheet();
            _seats[seat].Data = data;
        }

        private void EnterRunningMatch(int seat)
        {
            if (!_data.IsPlaying) return;
            // Each person is among the players once, in the seat that they had last.
            LocalLink link = _seats[seat].Person?.Link;
            foreach (int earlier in _data.SeatsWhere(other => link != null && other.PlayerLink == link))
            {
                SetPlayer(earlier, plays: false);
            }
            SetPlayer(seat, plays: true);
            _rules.OnSeat(_data.State, seat, SeatChange.Joined, _step);
            AfterGame(null);
        }

        private void SetPlayer(int seat, bool plays)
        {
            Member person = _seats[seat].Person;
            _seats[seat].Player = plays ? person?.Who ?? RoomData.BotIn(seat) : null;
            _seats[seat].PlayerLink = plays ? person?.Link : null;
            _seats[seat].HasQuit = false;
        }

        private void RemoveBot(int seat)
        {
            _seats[seat].Bot = null;
            if (!_data.IsPlaying) return;
            bool wasCovering = _seats[seat].HasQuit;
            _seats[seat].HasQuit = true;
            _step.TellOfLeaver(seat, _seats[seat].Player, isBot: !wasCovering);
            AfterGame(null);
        }

        private void LeaveMatch(int seat, Player who)
        {
            bool isCovered = _spec.BotsCover && !_spec.Settings.DropIn && _data.PeopleSeated > 0;
            _seats[seat].HasQuit = true;
            if (isCovered) _seats[seat].Bot = RoomData.MaxBotLevel;
            _step.TellOfLeaver(seat, who, isCovered);
            if (!isCovered && !_spec.AllowsEmptySeats && _data.Result == null) _step.Finish(LostBy(seat, "forfeit"));
            AfterGame(isCovered || _spec.Settings.DropIn ? (int?)null : seat);
        }

        private void StoreCharacter(Member member)
        {
            if (member.Character == null) return;
            var character = new Writer();
            _rules.Character(_data.State, member.Seat.Value, character);
            if (character.Length > Character.MaxBytes)
            {
                throw new InvalidOperationException("a character is above 8 KiB");
            }
            _effects.Character = member.Character;
            _effects.CharacterData = character.ToArray();
        }
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>Worlds, large ticks, events, frames and signals over UDP, on the real server.</summary>
    internal sealed class UdpRoomTests : UdpFixture
    {
        private const string Counter = "counter";

        public void AWorldsEntitiesEnterMoveAndLeaveThroughFaults()
        {
            Server server = ServeBehindRelay();
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin");
            var land = new ArpgLand(Await(Arpg.AskTables(ada, new Arpg.TablesQuery())).Map);
            var me = Own(Predictor.Of(ada, Arpg.Game, land));
            Entities<Arpg.Entity> seen = lin.Entities(Arpg.Game);
            var comings = new List<string>();
            seen.Entered.Subscribe(entity => comings.Add(entity.Value.Name + " entered"));
            seen.Left.Subscribe(entity => comings.Add(entity.Value.Name + " left"));
            var ticks = new TickRecord(lin);
            foreach (Client client in Polled.ToList())
            {
                Await(client.Worlds.CreateCharacter(Arpg.Game, client.Identity.Name));
            }
            Await(lin.Worlds.Enter(Arpg.Game, "Lin"));
            Until(() => UsesUdp(lin));
            Relay.Faults = 0.2;

            Await(ada.Worlds.Enter(Arpg.Game, "Ada"));
            int steps = 0;
            Until(() =>
            {
                for (; steps < 40 && me.Due(); steps++) me.Step(new Arpg.Control { Move = new Vec(-100, -71) }, 0);
                return steps == 40 && seen.TryGet(ada.Room.Seat.Value, out Arpg.Entity walker) && walker.At == me.State;
            });
            Await(ada.Rooms.Leave());
            Until(() => comings.Contains("Ada left") && ticks.Skipped > 0);
            Sequence(comings.Where(coming => coming.Contains("Ada")), "Ada entered", "Ada left");
        }

        public void AnEventOrAReplyNeverComesBeforeItsTick()
        {
            Client ada = StartCounter(out Server _);
            var leads = new List<long>();
            ada.Events.Subscribe(counted => leads.Add(counted.Data["step"].AsLong() - ada.Room.Tick));
            Relay.Faults = 0.3;
            while (leads.Count < 12)
            {
                ada.Rooms.View().Then(room => Expect(room.Tick <= ada.Room.Tick, $"the tick first, through {Relay}"));
                int events = leads.Count;
                Until(() => leads.Count > events);
            }
            Expect(leads.Max() <= 0, $"no event before its tick, through {Relay}: {string.Join(" ", leads)}");
        }

        public void LargeTicksAreSplitAndLargerOnesTakeTheLink()
        {
            Client ada = StartCounter(out Server server);
            TickRecord seen = new TickRecord(ada), truth = Watched(server, ada);
            Relay.Faults = 0.05;
            foreach (int length in new[] { 600, 3000, 10 })
            {
                Await(ada.Act(new Value { { "do", "resize" }, { "length", length } }));
                int ticks = seen.Numbers.Count;
                Until(() => seen.Numbers.Count > ticks + 20);
            }
            Expect(seen.Rises);
            seen.ExpectSameAs(truth);
            int largest = Relay.FromServer.Max(datagram => datagram.Length);
            Expect(largest > 600 && largest <= Datagrams.MaxBytes, $"parts, and the largest had {largest} bytes");
        }

        public void UnreliableSignalsMayBeLostButNeverComeTwice()
        {
            Server server = ServeBehindRelay();
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin"), eve = Guest(server.Connect, "Eve");
            string room = Await(ada.Rooms.Create(Games.Relay.Game, new Games.Relay.Options { Seats = 3 })).Room;
            Await(lin.Rooms.Join(room));
            Await(eve.Rooms.Join(room));
            List<Signal> toAda = Heard(ada.Signals), toLin = Heard(lin.Signals), toEve = Heard(eve.Signals);
            Equal(Relay.FromClients.Count, 0);

            // The first one takes the link, and makes all three open a channel.
            Expect(ada.Rooms.SendUnreliable(-1));
            Until(() => Polled.All(UsesUdp));
            Sequence(toLin.Concat(toEve).Select(signal => $"{signal.Seat}>{signal.Data}"), "0>-1", "0>-1");

            Relay.Faults = 0.1;
            int sent = 0;
            Func<bool> someAreLost = () => toLin.Count > 100 && toLin.Count < sent - 20;
            Until(() => ada.Rooms.SendUnreliable(sent++, seat: 1) && someAreLost());
            Equal(toLin.Select(signal => signal.Data.AsInt()).Distinct().Count(), toLin.Count);
            Equal(toEve.Count + toAda.Count, 1);
            Expect(Relay.FromServer.Count > 100, "the signals to come by UDP");
        }

        public void EveryFrameAndEveryInputComesOnceAndInOrderThroughFaultsAndABlock()
        {
            const int Inputs = 150;
            Server server = ServeBehindRelay();
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin");
            List<Value> adas = FramesOf(ada), lins = FramesOf(lin);
            StartMatch("lockstep", ada, lin);
            Until(() => Polled.All(UsesUdp));
            Relay.Faults = 0.2;
            for (int input = 0; input < Inputs; input++)
            {
                Relay.BlocksClients = Relay.BlocksServer = input >= 50 && input < 100;
                if (input == 99) Until(() => !UsesUdp(ada));
                if (input == 100) Until(() => UsesUdp(ada));
                Expect(ada.Notify("room.input", input, Codecs.Int));
                int frames = adas.Count;
                if (input % 3 == 0) Until(() => adas.Count > frames);
            }

            Func<List<Value>, int[]> inputsIn = frames =>
                frames.SelectMany(frame => frame[1].AsList()).Select(input => input[1].AsInt()).ToArray();
            Until(() => inputsIn(adas).Contains(Inputs - 1) && lins.Count >= adas.Count);
            Sequence(inputsIn(adas), Enumerable.Range(0, Inputs).ToArray());
            Sequence(adas.Select(frame => frame[0].AsInt()), Enumerable.Range(1, adas.Count).ToArray());
            Sequence(lins.Take(adas.Count), adas.ToArray());
        }

        private static List<Value> FramesOf(Client client)
        {
            var frames = new List<Value>();
            client.FrameArrived.Subscribe(data =>
                frames.Add(Codecs.Any.Read(new Reader().Open(data.Array, data.Offset, data.Count))));
            return frames;
        }

        private Client StartCounter(out Server server)
        {
            server = ServeBehindRelay($"--games \"{Path.GetFullPath("tests/unity/games/" + Counter)}\"");
            Client ada = Guest(server.Connect);
            StartMatch(Counter, ada);
            Until(() => UsesUdp(ada));
            return ada;
        }
    }
}

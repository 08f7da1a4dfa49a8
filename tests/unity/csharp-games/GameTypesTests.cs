using System;
using System.IO;

namespace Parlor.Tests
{
    /// <summary>The server patches every kind of type, and the generated code on Mono must follow it.</summary>
    internal sealed class GameTypesTests : Fixture
    {
        private const int StepsToCompare = 150;

        public void BothFormsOfPatchesGiveTheGamesView()
        {
            foreach (Client client in Start(isSteady: false))
            {
                Zoo.View view = client.Room.View(Zoo.Game);
                int compared = 0;
                using (client.Ticked.Subscribe(_ =>
                {
                    Expect(client.Room.View(Zoo.Game) == view, "the same object");
                    Equal(Shown(view), Shown(Zoo.ViewAt(view.Step, false)));
                    compared++;
                }))
                {
                    Until(() => compared >= StepsToCompare || Errors.Count > 0);
                }
            }
        }

        public void ATickThatOnlyChangesNumbersAllocatesNothing()
        {
            foreach (Client client in Start(isSteady: true))
            {
                Zoo.View view = client.Room.View(Zoo.Game);

                // By then each codec has been used, and a ping has been answered.
                int warmAt = view.Step + 150;
                Until(() => view.Step >= warmAt);
                Polled.Remove(client);
                long bytes = 0;
                Until(() =>
                {
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    client.Poll();
                    bytes += GC.GetAllocatedBytesForCurrentThread() - before;
                    return view.Step >= warmAt + 60;
                });
                Polled.Add(client);
                Equal(Shown(view), Shown(Zoo.ViewAt(view.Step, true)));
                Equal(bytes, 0);
            }
        }

        public void AClassThatThisBuildLacksIsNull()
        {
            Codec<Zoo.View> codec = Zoo.Game.View;
            Zoo.View view = codec.Read(ReaderOf("{gates: [{do: 'turnstile', bolts: [1], turns: 1}]}"));
            codec.Patch(ReaderOf("{gates: [1, [0, {turns: [2]}]]}"), ref view);
            Equal(view.Gates[0], null);

            // The first patch leaves out the bolts, which were not kept.
            codec.Patch(ReaderOf("{gates: [1, [0, {do: ['shut_gate'], turns: []}]]}"), ref view);
            Equal(view.Gates[0], null);
            codec.Patch(ReaderOf("{gates: [1, [0, {do: ['open_gate'], bolts: [[2]], visitors: [3]}]]}"), ref view);
            Equal(((Zoo.OpenGate)view.Gates[0]).Visitors, 3);
        }

        public void AStateIsSavedAndRestoredOnMono()
        {
            Codec<Zoo.View> saved = GameCodecs.State(Zoo.Game.View);
            for (int step = 0; step < StepsToCompare; step++)
            {
                var writer = new Writer();
                saved.Write(writer, Zoo.ViewAt(step, false));
                Equal(Shown(saved.Read(writer.ToReader())), Shown(Zoo.ViewAt(step, false)));
            }
        }

        private static string Shown(Zoo.View view) => Zoo.Game.View.ToValue(view).ToString();

        private static Reader ReaderOf(string json)
        {
            var writer = new Writer();
            Codecs.Any.Write(writer, ScriptedServer.ValueOf(Newtonsoft.Json.Linq.JToken.Parse(json)));
            return writer.ToReader();
        }

        /// <summary>Gives a player with compact patches, and a watcher with plain ones.</summary>
        private Client[] Start(bool isSteady)
        {
            string folder = Path.GetFullPath("tests/unity/csharp-games/zoo");
            Server server = Own(new Server($"--any-ports --games \"{folder}\""));
            Client compact = Guest(server.Connect);
            Client plain = Guest(server.Connect, "Lin", new ClientOptions { CompactPatches = false });
            Value options = Zoo.Encode(new Zoo.Options { IsSteady = isSteady });
            string room = Await(compact.Rooms.Create(Zoo.Game, options)).Room;
            Await(compact.Rooms.Ready());
            Await(plain.Rooms.Watch(room));
            Until(() => compact.Room.Phase == Phase.Playing && plain.Room.Phase == Phase.Playing);
            return new[] { compact, plain };
        }
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>The runner without prediction, on a scripted link.</summary>
    internal sealed class FrameRunnerTests : ScriptedFrameFixture
    {
        public void OnASteadyLinkItRunsEvenlyAndAddsNoDelay()
        {
            Begin();
            Pass(2000);
            Expect(Speeds(1500).All(speed => Math.Abs(speed - 1) < 0.01), "real time");
            Expect(Runner.Behind <= 1, "no buffer");
            Sequence(Steps.Take(3), "1", "2", "3");
        }

        public void TheBufferGrowsWithJitterAndShrinksAgain() => WithSeeds(random =>
        {
            Begin();
            Pass(1000);
            Room.DelayMs = () => 30 + random.Next(80);
            Pass(8000);
            List<double> speeds = Speeds(5000);
            Expect(speeds.Count(speed => speed < 0.89) < speeds.Count / 50, "few stops");
            Expect(speeds.Max() < 1.11, "no jump");
            Room.DelayMs = () => 30;
            Pass(4000);
            Expect(Room.Frames.Count - Drawn.Last() < 3, "the old delay");
            ExpectStraightRunAtEnd();
        });

        public void AfterAStallItCatchesUpAtOnce()
        {
            Begin();
            Pass(2000);
            double endsAt = Room.Link.Now + 2000;
            Room.DelayMs = () => Math.Max(30, endsAt - Room.Link.Now);
            Pass(1900);
            Equal(Runner.Fraction, 1);
            Pass(200);
            Expect(Room.Frames.Count - Drawn.Last() < 3, "the old delay");
            Expect(Steps.Contains("120 catching-up"), "old frames to be marked");
            Equal(Steps.Last(), Runner.Frame.ToString());
        }

        public void CatchingUpKeepsToItsBudgetAndSendsOnlyRecentChecksums()
        {
            Begin(options: new FrameOptions { BudgetMs = 3 }, pastFrames: 400);
            Runner.Stepped.Subscribe(_ => Room.Link.Now++);
            Pass(200);
            Expect(Runner.IsCatchingUp && Runner.Behind > 200, "to be behind");
            Pass(2000);
            Expect(!Runner.IsCatchingUp, "to have caught up");
            Expect(Speeds(2100).Max() <= 4 * ScriptedFrameRoom.FrameMs / DrawMs, "three frames an update");
            ExpectRightChecksums(atLeast: 5);
            Expect(Room.HeardOf("room.checksum")[0][0].AsLong() > 300, "no old checksum");
            ExpectStraightRunAtEnd();
        }

        public void ItFetchesWhatAResumeSkippedEvenIfCallsFail()
        {
            Begin();
            Pass(500);
            Room.Pushes = false;
            Pass(5000, () => Room.Input(2, Room.Frames.Count));
            Room.Pushes = true;
            Room.Refusals = 4;
            Room.SendView();
            Pass(3000);
            Equal(TakeReported(), "unavailable");
            Equal(Room.HeardOf("room.snapshot").Count, 0);
            Equal(Steps.Count, Runner.Frame);
            ExpectStraightRunAtEnd();
        }

        public void FramesThatPileUpWithoutAnUpdateAreFetchedAgain()
        {
            Begin(new PlainMixer());
            Pass(100);
            for (int count = 0; count < FrameSource.MaxWaiting + 150; count++) Room.MakeFrame();
            ExpectStraightRunAtEnd();
            Equal(Room.HeardOf("room.frames").Count, 2);
        }

        public void AWatcherStartsFromTheSnapshotAndSendsNothing()
        {
            BeginWithSnapshot(new Mixer { Padding = 2500 });
            Pass(1000);
            Equal(Steps[0], "901 catching-up");
            Equal(Room.HeardOf("room.snapshot").Count, 3);
            Expect(!Runner.Send(1), "no input");
            ExpectStraightRunAtEnd();
            Sequence(Room.Heard.Select(each => each.Key).Distinct(), "room.snapshot", "room.frames");
        }

        public void ASnapshotWithAnotherChecksumIsNotUsed()
        {
            BeginWithSnapshot(new Mixer());
            Room.SnapshotChecksum = new byte[32];
            ExpectStraightRunAtEnd();
            Equal(TakeReported(), "bad_snapshot");
        }

        public void AFaultyRestoreIsFoundAndTheMatchRunsFromItsStart()
        {
            BeginWithSnapshot(new Mixer { RestoresWrongly = true });
            ExpectStraightRunAtEnd();
            Equal(TakeReported(), "bad_snapshot");
        }

        public void ItUploadsTheSnapshotThatIsWanted()
        {
            Begin(new Mixer { Padding = 70000 });
            Room.Push("event", new Value { { "name", "snapshot_wanted" }, { "data", new Value { { "frame", 20 } } } });
            Pass(1000);
            List<Value> pieces = Room.HeardOf("room.put_snapshot");
            Sequence(pieces.Select(piece => piece["offset"].AsInt()), 0, 32768, 65536);
            Expect(pieces.All(piece => piece["frame"].AsInt() == 20 && piece["size"].AsInt() == 70008), "one snapshot");
            Expect(pieces.SelectMany(piece => piece["data"].AsBytes()).SequenceEqual(SavedAfter(20)), "the state");
        }

        public void AGameThatCannotSaveSendsItsOwnChecksum()
        {
            Begin(new CheckedMixer());
            Pass(400);
            Value checksum = Room.HeardOf("room.checksum")[0];
            Sequence(checksum[1].AsBytes().Reverse(), BitConverter.GetBytes(Room.HashAfter(10)));
        }

        public void AnInputThatDoesNotDecodeIsSkipped()
        {
            Begin();
            Value[] inputs = { "text", Value.Null, 1.5, Value.List(1), new Value { { "a", 1 } }, new byte[3], 5 };
            foreach (Value input in inputs) Room.Input(0, input);
            Pass(100);
            ExpectStraightRunAtEnd();
        }

        public void TheResultIsReportedUntilAcceptedAndAgainAfterAResume()
        {
            Begin();
            Room.Refusals = 1;
            Room.Input(2, PlainMixer.Win, frame: 10);
            Pass(3000);
            Equal(Runner.Frame, 10);
            Expect(!Runner.Send(1), "no input after the end");
            Equal(Room.HeardOf("room.report").Count, 2);
            Room.SendView();
            Pass(3000);
            Equal(Room.HeardOf("room.report").Count, 3);
            Matches(Room.HeardOf("room.report")[2].ToString(), @"""frame"":10,.*""winners"":\[2\]");
            Equal(Room.HeardOf("room.checksum").Count, 0);
        }

        public void AStepThatThrowsIsReportedNowAndThenAndTheMatchGoesOn()
        {
            Begin();
            Pass(11000, () => Room.Input(0, PlainMixer.Crash));
            Equal(Errors.Count(error => error is InvalidDataException), 2);
            Errors.Clear();
            Equal(Room.HeardOf("room.report").Count, 0);
            ExpectStraightRunAtEnd();
            Equal(Steps.Count, Runner.Frame);
        }

        public void ARematchStartsFromOptionsThatNobodyHasChanged()
        {
            Begin();
            Room.IsPaused = true;
            Room.Options = "{options: {deck: [1, 2]}}";
            Runner.Started.Subscribe(setup => setup.Options["deck"].AsList().Clear());
            Room.MatchId = "first";
            Room.SendView();
            Pass(100);
            Equal(Game.Setup.Options["deck"].AsList().Count, 2);
            Game.Setup.Options["deck"].AsList().Clear();
            MatchSetup first = Game.Setup;
            Room.Push("patch", new Value { { "match_id", Value.List("second") } });
            Pass(100);
            Expect(Game.Setup != first, "a second start");
            Equal(Game.Setup.Options["deck"].AsList().Count, 2);
        }

        public void ALastingRefusalIsReportedOnceAndTriedAgainOnlyAfterAView()
        {
            Begin(pastFrames: 5);
            Room.Input(2, PlainMixer.Win, frame: 10);
            foreach (string route in new[] { "room.frames", "room.report" })
            {
                Room.RefusalCode = route == "room.frames" ? "no_journal" : "bad_argument";
                Room.Refusals = route == "room.frames" ? 1 : 0;
                Pass(3000, () => Room.Refusals = Runner.Result == null ? Room.Refusals : 1);
                Equal(TakeReported(), Room.RefusalCode);
                Equal(Room.HeardOf(route).Count, 1);
                Room.SendView();
            }
            Room.Refusals = 0;
            Pass(3000);
            Equal(Room.HeardOf("room.report").Count, 2);
        }

        public void NoInputIsSentWhileTheMatchWaitsForSeatsToLoad()
        {
            Begin();
            Room.IsPaused = true;
            Room.Loading = "[2]";
            Room.SendView();
            Pass(100);
            Expect(Runner.HasMatch && !Runner.Send(1), "no input while a seat loads");

            // The server stops waiting for a seat that never loads.
            Room.IsPaused = false;
            Pass(100);
            Expect(Runner.Send(2), "an input once frames come");
            Pass(100);
            Equal(Room.HeardOf("room.input").Single().AsInt(), 2);
        }

        public void TheHashIsSha256ForEveryLengthOfPadding()
        {
            var bytes = new byte[300];
            new Random(1).NextBytes(bytes);
            var sha = new Sha256();
            for (int count = 0; count < 290; count++)
            {
                byte[] expected = ScriptedFrameRoom.Sha256Of(bytes.Skip(3).Take(count).ToArray());
                Sequence(sha.Hash(new ArraySegment<byte>(bytes, 3, count)), expected);
            }
        }

        private void BeginWithSnapshot(Mixer game)
        {
            Begin(game, pastFrames: 1000, seat: null);
            Room.SnapshotFrame = 900;
            Room.Snapshot = SavedAfter(900);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Tests.Generator;

/// <summary>Frame rules with their generated code, as a client and the server run them.</summary>
public static class FrameSimulationTests
{
    private const string Game = """
        public class Options { [Between(2, 6)] public int Players = 2; public int Start; }
        public class State { public List<string> Log = new(); public long Sum; }
        public abstract class Order { }
        public class Say : Order { public string Text; }
        public class Draw : Order { }
        public class Fail : Order { }
        public class Win : Order { public int Seat; }
        public class BreakTick : Order { }
        public class Mend : Order { }
        public partial class Demo : FrameRules<Options, State, Order>
        {
            public override int Teams => 2;
            public override int Seats(Options options) => options.Players;
            public override State Setup(Options options, IFrameRoom room) => new State { Sum = options.Start };
            public override void Apply(State state, int seat, Order order, IFrameRoom room)
            {
                if (order is Say say) state.Log.Add($"{room.Frame}:{seat}:{say.Text}");
                if (order is Draw or Fail) state.Sum += room.Random.Below(1000);
                if (order is Win win) room.Finish(new MatchResult { Winners = { win.Seat } });
                if (order is BreakTick) state.Log = null;
                if (order is Mend) state.Log = new();
                if (order is Fail) throw new InvalidOperationException("planted");
            }
            public override void OnLeave(State state, int seat, IFrameRoom room)
            {
                if (room.HasLeft(1) && room.HasLeft(3)) room.Finish(new MatchResult { Winners = { 0, 2 } });
            }
            public static Value ForLockstep() => Game.LockstepOptions(new Value { { "players", 4 } });
            public override void Tick(State state, IFrameRoom room) =>
                state.Sum += state.Log.Count + room.Random.Below(9);
        }
        """;

    private static readonly BuiltFolder Folder = new(("Demo.cs", Game));

    public static void InputsRunInOrderWithTheirSeatAndFrame()
    {
        FrameSimulation match = Start();
        Step(match, "[]");
        Step(match, "[[0, {'do': 'say', 'text': 'a'}], [0, {'do': 'say', 'text': 'b'}], " +
            "[1, {'do': 'say', 'text': 'c'}]]");
        Expect.Equal("2:0:a 2:0:b 2:1:c", string.Join(" ", (List<string>)Field(match, "Log")));
        Expect.Throws<InvalidOperationException>(() => Run(match, "[4, []]"));
    }

    public static void OptionsMayBeMissingButMustFit()
    {
        Expect.Equal(7L, Field(Start(options: "{'start': 7}"), "Sum"));
        Expect.Equal(0L, Field(Start(options: "null"), "Sum"));
        Expect.Contains("players", Expect.Throws<ParlorException>(() => Start(options: "{'players': 9}")).Message);
    }

    public static void AnInputThatDoesNotFitIsSkipped()
    {
        (FrameSimulation given, FrameSimulation spared) = (Start(), Start());
        string deep = new string('[', 60) + new string(']', 60);
        string[] unfit = ["5", "null", deep, "{'do': 'dance'}", "{'do': 'say', 'text': 1}"];
        Step(given, $"[{string.Concat(unfit.Select(input => $"[0, {input}], "))}[1, {{'do': 'draw'}}]]");
        Step(spared, "[[1, {'do': 'draw'}]]");
        Expect.Equal(Saved(spared), Saved(given));
        Expect.True(given.InputError == null, "no error of the rules");
    }

    public static void AnInputThatThrowsLeavesNoTrace()
    {
        const int seed = 20;
        var random = new Random(seed);
        (FrameSimulation given, FrameSimulation spared) = (Start(), Start());
        int failures = 0;
        for (int frame = 1; frame <= 2000; frame++)
        {
            // Failures come in bursts, so that both none and many frames lie between two of them.
            string[] kinds = frame % 300 < 10 ? ["draw", "fail"] : ["draw"];
            string[] inputs =
            [
                .. Enumerable.Range(0, random.Next(4))
                    .Select(_ => $"[{random.Next(2)}, {{'do': '{kinds[random.Next(kinds.Length)]}'}}]"),
            ];
            Step(given, $"[{string.Join(",", inputs)}]");
            Step(spared, $"[{string.Join(",", inputs.Where(input => !input.Contains("fail")))}]");
            Expect.Equal(inputs.Any(input => input.Contains("fail")) ? "planted" : null, given.InputError?.Message);
            Expect.True(Field(spared, "Sum").Equals(Field(given, "Sum")), $"one sum at frame {frame}, seed {seed}");
            if (given.InputError != null) failures++;
        }
        Expect.Equal(Saved(spared), Saved(given));
        Expect.True(failures > 10, "many failures");
    }

    public static void ARestoredMatchGoesOnAlike()
    {
        FrameSimulation match = Start(seats: 4);
        Step(match, "[[0, {'do': 'draw'}]], [1]");
        byte[] early = match.Save().ToArray();
        var restored = new FrameSimulation(Folder.Manifest.Game!.FrameRules);
        restored.Restore(early);
        foreach (FrameSimulation each in new[] { match, restored }) Step(each, "[[2, {'do': 'draw'}]], [3]");
        Expect.Equal(Saved(match), Saved(restored));
        Expect.Equal("0 2", string.Join(" ", restored.Result.Winners));

        match.Restore(early);
        Expect.True(match.Result == null && match.Frame == 1, "a rollback to undo the result");
    }

    public static void AJudgeLearnsWhoseInputHasThrown()
    {
        FrameSimulation match = Start();
        Expect.Throws<InvalidOperationException>(
            () => match.StepOrThrow(BuiltFolder.ReaderOf("[1, [[0, {'do': 'draw'}], [1, {'do': 'fail'}]], []]")));
        Expect.Equal(1, match.ApplyingSeat);

        match = Start();
        Expect.Throws<NullReferenceException>(
            () => match.StepOrThrow(BuiltFolder.ReaderOf("[1, [[1, {'do': 'break_tick'}]], []]")));
        Expect.Equal(null, match.ApplyingSeat);
    }

    public static void ALockstepRoomGetsTheSettingsOfTheRules() => Expect.Equal(
        "{'checksum_interval':0,'options':{'players':4},'seats':4,'snapshot_interval':0,'teams':2,'tick_rate':30," +
        "'watch_delay_ms':0}",
        Folder.Call("ForLockstep").ToString()!.Replace('"', '\''));

    public static void NothingRunsAfterTheFinish()
    {
        FrameSimulation match = Start();
        Step(match, "[[0, {'do': 'win', 'seat': 5}]]");
        Expect.Contains("not a seat", match.InputError.Message);
        object sum = Field(match, "Sum");
        Step(match, "[[0, {'do': 'win', 'seat': 1}], [0, {'do': 'draw'}]], [1]");
        Step(match, "[[0, {'do': 'win', 'seat': 0}]]");
        Expect.Equal((3L, 2L, 1), (match.Frame, match.FinishedAt, match.Result.Winners.Single()));
        Expect.Equal(sum, Field(match, "Sum"));
    }

    public static void AFailureOfTickLeavesTheStep() =>
        Expect.Throws<NullReferenceException>(() => Step(Start(), "[[0, {'do': 'break_tick'}]]"));

    public static void AFrameWhoseTickHasThrownCanBeRunAgainToUndoAnInput()
    {
        (FrameSimulation given, FrameSimulation spared) = (Start(), Start());
        foreach (FrameSimulation each in new[] { given, spared })
        {
            Expect.Throws<NullReferenceException>(() => Step(each, "[[0, {'do': 'draw'}], [0, {'do': 'break_tick'}]]"));
        }
        Step(given, "[[0, {'do': 'fail'}], [1, {'do': 'mend'}]]");
        Step(spared, "[[1, {'do': 'mend'}]]");
        Expect.Equal(Saved(spared), Saved(given));
    }

    public static void ASaveThatThrowsLeavesTheCheckpointWhole()
    {
        var given = new FrameSimulation(Folder.Manifest.Game!.FrameRules, maxSavedBytes: 2000);
        given.Start(seed: 1, seats: 2, teams: 2, BuiltFolder.ReaderOf("{}"));
        FrameSimulation spared = Start();
        string say = $"[[0, {{'do': 'say', 'text': '{new string('a', 900)}'}}]]";
        foreach (FrameSimulation each in new[] { given, spared, given, spared, given, spared }) Step(each, say);
        Expect.Throws<UnsendableException>(() => given.Save());
        foreach (string order in new[] { "draw", "mend" })
        {
            Step(given, $"[[0, {{'do': 'fail'}}], [1, {{'do': '{order}'}}]]");
            Step(spared, $"[[1, {{'do': '{order}'}}]]");
        }
        Expect.Equal(Saved(spared), Saved(given));
    }

    public static void AFrameWithoutInputsAllocatesNothing()
    {
        FrameSimulation match = Start();
        byte[] frame = [0x92, 0, 0x90];
        long before = 0;
        for (frame[1] = 1; frame[1] <= 40; frame[1]++)
        {
            if (frame[1] == 10) before = GC.GetAllocatedBytesForCurrentThread();
            match.Step(frame, 0, frame.Length);
        }
        Expect.Equal(before, GC.GetAllocatedBytesForCurrentThread());
    }

    private static FrameSimulation Start(int seats = 2, string options = "{}")
    {
        var match = new FrameSimulation(Folder.Manifest.Game!.FrameRules);
        match.Start(seed: 1, seats, teams: 2, BuiltFolder.ReaderOf(options));
        return match;
    }

    private static void Step(FrameSimulation match, string items) => Run(match, $"[{match.Frame + 1}, {items}]");

    private static void Run(FrameSimulation match, string json)
    {
        var frame = new Writer();
        Codecs.Any.Write(frame, Codecs.Any.Read(BuiltFolder.ReaderOf(json)));
        match.Step(frame.Bytes, 0, frame.Length);
    }

    private static object Field(FrameSimulation match, string name) =>
        match.State.GetType().GetField(name)!.GetValue(match.State)!;

    private static string Saved(FrameSimulation match) => Convert.ToHexString(match.Save());
}

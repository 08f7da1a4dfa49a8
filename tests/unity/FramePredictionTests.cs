using System;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>Prediction and rollback, on a scripted link.</summary>
    internal sealed class FramePredictionTests : ScriptedFrameFixture
    {
        private static FrameOptions Predicting => new FrameOptions { MaxPredictedFrames = 8 };

        public void OwnInputsRunInTheNextFrameAndNeedNoRollback()
        {
            Begin(options: Predicting);
            Pass(2000);
            long sentAt = 0;
            int seen = 0;
            Runner.Stepped.Subscribe(frame => seen += frame.Inputs.Count(each => each.Input == frame.Number - 1));
            Pass(2000, () =>
            {
                if (Runner.Frame != sentAt) Expect(Runner.Send((int)(sentAt = Runner.Frame)), "a link");
            });
            Expect(seen >= 99, $"each input in the next frame, but got {seen}");
            Equal(Room.LateInputs, 0);
            Equal(Runner.Rollbacks, 0);
            Equal(Steps.Count, Runner.Frame);
            ExpectRightChecksums(atLeast: 15);
        }

        public void AnotherSeatsInputCausesOneRollback()
        {
            Begin(options: Predicting);
            Room.Input(0, 5, frame: 100);
            Pass(3000);
            Equal(Runner.Rollbacks, 1);
            Sequence(Steps.Where(step => step.StartsWith("99 ")), "99 predicted");
            Sequence(Steps.Where(step => step.StartsWith("100 ")), "100 predicted", "100 repeated");
            Sequence(Steps.Where(step => step.StartsWith("101 ")), "101 predicted", "101 predicted repeated");
            Expect(Speeds(1500).All(speed => speed > 0.89 && speed < 1.11), "no jump in the picture");
        }

        public void ARepeatedInputIsGuessedRight()
        {
            Begin(options: new FrameOptions { MaxPredictedFrames = 8, Guess = InputGuess.RepeatLast });
            for (int frame = 100; frame <= 300; frame++)
            {
                Room.Input(0, frame < 150 ? 1 : 2, frame);
                Room.Input(2, 3, frame);
            }
            Pass(1000);
            Runner.InputDue.Subscribe(frame => Runner.Send((int)frame));
            Pass(4000);
            Equal(Runner.Rollbacks, 2);
            Expect(Room.Frames.Skip(100).All(frame => frame[1][1][1].AsLong() == frame[0].AsLong()), "one a frame");
        }

        public void WithJitterStallsAndResumesItEndsAsTheStraightRun() => WithSeeds(random =>
        {
            var guess = (InputGuess)random.Next(2);
            int most = random.Next(1, 12);
            int delay = random.Next(3);
            Begin(options: new FrameOptions { MaxPredictedFrames = most, InputDelayFrames = delay, Guess = guess });
            Room.DelayMs = () => random.Next(200) == 0 ? 600 : 20 + random.Next(60);
            Pass(15000, () =>
            {
                Expect(Runner.Frame - Runner.ConfirmedFrame <= most, "a bound on prediction");
                if (random.Next(10) == 0) Runner.Send(random.Next(3));
                if (random.Next(30) == 0) Room.Input(2 * random.Next(2), random.Next(9) == 0 ? (Value)"bad" : 1);
                if (random.Next(Room.Pushes ? 600 : 60) != 0) return;
                Room.Pushes = !Room.Pushes;
                if (Room.Pushes) Room.SendView();
            });
            Room.Pushes = true;
            Room.SendView();
            Expect(Runner.Rollbacks > 10, "rollbacks");
            ExpectStraightRunAtEnd();
            ExpectRightChecksums(atLeast: 40);
        });

        public void ARoundTripBeyondTheBoundBecomesInputDelay()
        {
            Begin(options: new FrameOptions { MaxPredictedFrames = 3 });
            Room.DelayMs = () => 100;
            Pass(6000);
            Pass(2000, () => Runner.Send(1));
            Equal(Room.LateInputs, 0);
            Equal(Runner.Rollbacks, 0);
            Expect(Speeds(2000).All(speed => speed > 0.89), "no stop");
        }

        public void LateInputsLengthenTheLead()
        {
            Begin(options: Predicting);
            Pass(1000);

            // The pings tell of the slower link only after many seconds.
            Room.DelayMs = () => 55;
            Runner.InputDue.Subscribe(frame => Runner.Send((int)frame));
            Pass(4000);
            int late = Room.LateInputs;
            Expect(late > 0, "late inputs at first");
            Pass(2000);
            Equal(Room.LateInputs, late);
        }

        public void AWinThatWasOnlyPredictedIsNotReported()
        {
            Begin(options: Predicting);
            Pass(1000);
            Room.Input(0, PlainMixer.Win, Runner.Frame);
            Runner.Send(PlainMixer.Win);
            Pass(30);
            Expect(Runner.Result == null, "no result yet");
            Pass(1000);
            Sequence(Runner.Result.Winners, 0);
            Matches(Room.HeardOf("room.report").Single().ToString(), @"""winners"":\[0\]");
        }

        public void AnExceptionIsReportedOnceWhenItsFrameIsConfirmed()
        {
            Begin(options: Predicting);
            Pass(1000);
            Runner.Send(PlainMixer.Crash);
            Pass(30);
            Equal(Errors.Count, 0);
            Pass(1000);
            Equal(Errors.Count, 1);
            Errors.Clear();
            Equal(Runner.Rollbacks, 0);
            ExpectStraightRunAtEnd();
        }

        public void AnExceptionOfAnotherSeatsInputIsReportedAfterTheRollback()
        {
            Begin(options: Predicting);
            Room.Input(0, PlainMixer.Crash, frame: 50);
            Pass(2000);
            ExpectOneFaultAndTheStraightRun("a fault in the game");
        }

        public void ARestoreThatThrowsRunsTheMatchAgainWithoutPrediction()
        {
            Begin(new Mixer { FailsToRestore = true }, Predicting);
            Room.Input(0, 5, frame: 50);
            Room.Input(0, 6, frame: 100);
            Pass(3000);
            Expect(Steps.Contains("100"), "a frame that was not predicted");
            ExpectOneFaultAndTheStraightRun("a fault in Restore");
        }

        public void ASaveThatThrowsEndsPredictionAndChecksumsButNotTheMatch()
        {
            var game = new Mixer();
            Begin(game, Predicting);
            Runner.Stepped.Subscribe(frame => game.FailsToSave |= frame.IsRepeated);
            Room.Input(0, 5, frame: 55);
            Pass(3000);
            ExpectRightChecksums(atLeast: 5);
            ExpectOneFaultAndTheStraightRun("a fault in Save");
        }

        public void AnInputThatTheServerDroppedIsGivenUp()
        {
            Begin(options: Predicting);
            Pass(1000);
            Runner.Send(1);
            Room.Link.Frames.Clear();
            Pass(1500);
            int rollbacks = Runner.Rollbacks;
            Pass(500);
            Equal(Runner.Rollbacks, rollbacks);
            ExpectStraightRunAtEnd();
        }

        public void PredictionNeedsAGameThatSaves() =>
            Matches(Throws<ArgumentException>(() => Begin(new PlainMixer(), Predicting)).Message, "ISavedSimulation");

        private void ExpectOneFaultAndTheStraightRun(string message)
        {
            ExpectStraightRunAtEnd();
            Equal(Errors.Single().Message, message);
            Errors.Clear();
        }
    }
}

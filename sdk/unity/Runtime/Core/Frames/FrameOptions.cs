using System;

namespace Parlor
{
    /// <summary>What a runner expects of another seat in a frame that has not come yet.</summary>
    public enum InputGuess
    {
        /// <summary>No input. This suits orders, and controls that are sent only when they change.</summary>
        None,

        /// <summary>Its last input again. This suits a game that sends one input in every frame.</summary>
        RepeatLast,
    }

    public sealed class FrameOptions
    {
        private const int MostFrames = 60;

        /// <summary>An update starts no further frame after this long. A rollback always runs to its end.</summary>
        public double BudgetMs { get; set; } = 8;

        /// <summary>
        /// How many frames the runner may run ahead of the server, up to 60. With 0 it does not predict. Prediction
        /// needs an <see cref="ISavedSimulation"/>.
        /// </summary>
        public int MaxPredictedFrames { get; set; }

        /// <summary>
        /// With prediction, how many frames your own inputs wait, up to 60. Each makes rollbacks one frame shorter. The
        /// runner adds more if the round trip is longer than <see cref="MaxPredictedFrames"/> can cover.
        /// </summary>
        public int InputDelayFrames { get; set; }

        public InputGuess Guess { get; set; }

        internal FrameOptions CheckedCopy()
        {
            if (!(BudgetMs > 0)) throw new ArgumentException("BudgetMs must be above 0");
            if (Math.Min(MaxPredictedFrames, InputDelayFrames) < 0 ||
                Math.Max(MaxPredictedFrames, InputDelayFrames) > MostFrames)
            {
                throw new ArgumentException($"MaxPredictedFrames and InputDelayFrames must be from 0 to {MostFrames}");
            }
            return (FrameOptions)MemberwiseClone();
        }
    }
}

using System.IO;

namespace Parlor
{
    /// <summary>
    /// A deterministic game: the same start and the same frames must give the same state on every device. Add
    /// <see cref="ISavedSimulation"/> or <see cref="ICheckedSimulation"/>, so that the server can find a divergence.
    /// </summary>
    public interface ISimulation<TInput>
    {
        /// <summary>How an input travels. One that does not fit it is left out of its frame.</summary>
        Codec<TInput> InputCodec { get; }

        /// <summary>Makes the state before frame 1. It runs again for each new match.</summary>
        void Start(MatchSetup setup);

        /// <summary>
        /// Runs one frame. Returns the result if that ends the match, or else null. It must ignore what a seat may not
        /// do, since a cheater can send any input. If it throws, its changes stay and the next frame follows.
        /// </summary>
        MatchResult Step(Frame<TInput> frame);
    }

    /// <summary>A simulation that can save its state. That gives it checksums, snapshots and prediction.</summary>
    public interface ISavedSimulation
    {
        /// <summary>Writes the whole state. The same state must give the same bytes on every device.</summary>
        void Save(BinaryWriter output);

        /// <summary>Replaces the whole state by one that this or another client has saved in this match.</summary>
        void Restore(BinaryReader saved);
    }

    /// <summary>A simulation that cannot save its state, but can compute a checksum of it.</summary>
    public interface ICheckedSimulation
    {
        ulong Checksum();
    }
}

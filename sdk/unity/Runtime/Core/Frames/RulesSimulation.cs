using System;
using System.IO;
using Parlor.Rules;

namespace Parlor
{
    public static class RulesSimulation
    {
        /// <summary>`game` is the generated `Game` of a class of frame rules.</summary>
        public static RulesSimulation<TState, TInput> Of<TState, TInput>(FrameGame<TState, TInput> game)
            where TState : class => new RulesSimulation<TState, TInput>(game);
    }

    /// <summary>Runs frame rules for a runner or a replay, exactly as a judging server does.</summary>
    public sealed class RulesSimulation<TState, TInput> : ISimulation<TInput>, ISavedSimulation where TState : class
    {
        private readonly FrameSimulation _simulation;
        private readonly Writer _buffer = new Writer();

        internal RulesSimulation(FrameGame<TState, TInput> game)
        {
            _simulation = new FrameSimulation(game.FrameRules);
            InputCodec = game.Input;
        }

        /// <summary>
        /// Null before the first match. An update can replace the object, so read this each time. Do not change it.
        /// </summary>
        public TState State => (TState)_simulation.State;

        public Codec<TInput> InputCodec { get; }

        void ISimulation<TInput>.Start(MatchSetup setup)
        {
            _buffer.Length = 0;
            Codecs.Any.Write(_buffer, setup.Options);
            _simulation.Start(setup.Seed, setup.Seats, setup.Teams, _buffer.ToReader());
        }

        MatchResult ISimulation<TInput>.Step(Frame<TInput> frame)
        {
            Writer encoded = frame.Encoded.Content;
            _simulation.Step(encoded.Bytes, 0, encoded.Length);
            frame.InputError = _simulation.InputError;
            return _simulation.Result;
        }

        void ISavedSimulation.Save(BinaryWriter output)
        {
            ArraySegment<byte> saved = _simulation.Save();
            output.Write(saved.Array, saved.Offset, saved.Count);
        }

        void ISavedSimulation.Restore(BinaryReader saved)
        {
            int size = (int)(saved.BaseStream.Length - saved.BaseStream.Position);
            _buffer.Length = 0;
            _buffer.Reserve(size);
            _simulation.Restore(new ArraySegment<byte>(_buffer.Bytes, 0, saved.Read(_buffer.Bytes, 0, size)));
        }
    }
}

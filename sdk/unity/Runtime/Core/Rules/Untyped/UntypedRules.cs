using System;

namespace Parlor.Rules
{
    /// <summary>
    /// A game with its types erased, which is how the server and a local room run it. A state is an object that only
    /// these methods look into. What a client sent and does not fit throws a <see cref="ParlorException"/>.
    /// </summary>
    internal abstract class UntypedRules
    {
        protected UntypedRules(Traits traits, CodecTable codecs)
        {
            Traits = traits;
            Codecs = codecs;
        }

        public Traits Traits { get; }

        public CodecTable Codecs { get; }

        public abstract GameSettings Settings { get; }

        public abstract GameTypes Types { get; }

        /// <summary>Writes the options with a value for each that was left out.</summary>
        public abstract void CompleteOptions(Reader given, Writer output);

        public abstract SeatRange Seats(Reader options);

        /// <summary>Writes what members see before the first match.</summary>
        public abstract void BlankView(Writer output);

        public abstract object Setup(Reader options, IRoom room);

        public abstract void Save(object state, Writer output);

        public abstract object Restore(Reader saved);

        public abstract void Upgrade(object state);

        public abstract void View(object state, int? seat, ISeating seating, Writer output);

        /// <summary>Gives `bad_argument` for a command that does not fit its class.</summary>
        public abstract Refusal Check(object state, int seat, Reader command, ISeating seating);

        public abstract void Apply(object state, int seat, Reader command, IRoom room);

        public abstract void OnTimer(object state, int timer, IRoom room);

        public abstract void OnSeat(object state, int seat, SeatChange change, IRoom room);

        /// <summary>Writes a bot's command or control.</summary>
        public virtual void Think(Reader view, IBotTurn turn, Writer output) => throw Lacks("bots");

        public virtual bool Awaits(object state, int seat, ISeating seating) => false;

        public virtual void OnClock(object state, int seat, IRoom room) => throw Lacks("turns");

        /// <summary>Writes a client's control with only the game's own fields.</summary>
        public virtual void VetControl(Reader given, Writer output) => throw Lacks("ticks");

        public virtual void Steer(object state, int seat, Reader control, IRoom room) => throw Lacks("ticks");

        public virtual void Tick(object state, IRoom room) => throw Lacks("ticks");

        public virtual void OnResume(object state, IRoom room) => throw Lacks("ticks");

        /// <summary>It may throw <see cref="RefusedException"/>.</summary>
        public virtual void CreateCharacter(Reader creation, Writer output) => throw Lacks("characters");

        public virtual void Enter(object state, int seat, string name, Reader character, IRoom room) =>
            throw Lacks("characters");

        public virtual void Character(object state, int seat, Writer output) => throw Lacks("characters");

        public virtual void Show(object state, IUntypedScene scene) => throw Lacks("entities");

        private static InvalidOperationException Lacks(string part) =>
            new InvalidOperationException("this game has no " + part);
    }

    internal interface IUntypedScene
    {
        /// <summary>Gives the writer that takes this entity's value.</summary>
        Writer Show(long id, Vec at);

        void Look(int seat, Vec from);
    }

    /// <summary>The classes of a game's messages. Those that it lacks are null.</summary>
    internal sealed class GameTypes
    {
        public Type Options;
        public Type View;
        public Type Control;
        public Type Entity;
        public Type Character;
        public Type Creation;
    }
}

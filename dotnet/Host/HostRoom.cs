using System;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>The room of the operation that this thread is running. The server holds all of its data.</summary>
internal sealed class HostRoom(CodecTable codecs) : IRoom
{
    public int Seats => Call.Ask(Request.Seats).ReadInt();

    public int FirstSeat => Call.Ask(Request.FirstSeat).ReadInt();

    public long Now => Call.Ask(Request.Now).ReadLong();

    public long Tick => Call.Ask(Request.Tick).ReadLong();

    public RoomRandom Random => HostRandom.Instance;

    private static NativeCall Call => NativeCall.Current;

    public SeatedPlayer Player(int seat) => SeatedPlayer.OptionalCodec.Read(Ask(Request.Player, seat));

    public T Data<T>(int seat) where T : class, new()
    {
        // A constructor of the author's may write to the log, which would replace the answer while it is read.
        Value data = Codecs.Any.Read(Ask(Request.SeatData, seat));
        return data.IsNull ? new T() : codecs.Of<T>().FromValue(data);
    }

    public int Lag(int seat) => Ask(Request.Lag, seat).ReadInt();

    public void SetTimer(int timer, long delayMs) =>
        Call.Ask(Request.SetTimer, Call.NewRequest().Integer(timer).Integer(delayMs), 2);

    public void CancelTimer(int timer) => Ask(Request.CancelTimer, timer);

    public void RestartClock(int seat) => Ask(Request.RestartClock, seat);

    public void SetData<T>(int seat, T data) where T : class, new()
    {
        Writer arguments = Call.NewRequest().Integer(seat);
        codecs.Of<T>().Write(arguments, data);
        Call.Ask(Request.SetData, arguments, 2);
    }

    public void SetProperty(string name, Value value)
    {
        Writer arguments = Call.NewRequest().Text(name);
        GameCodecs.Value.Write(arguments, value);
        Call.Ask(Request.SetProperty, arguments, 2);
    }

    public void Emit(RoomEvent happened) => Call.Ask(Request.Emit, WithEvent(Call.NewRequest(), happened), 2);

    public void EmitTo(int seat, RoomEvent happened) =>
        Call.Ask(Request.EmitTo, WithEvent(Call.NewRequest().Integer(seat), happened), 3);

    public void EmitExcept(int seat, RoomEvent happened) =>
        Call.Ask(Request.EmitExcept, WithEvent(Call.NewRequest().Integer(seat), happened), 3);

    public void Finish(MatchResult result)
    {
        Writer arguments = Call.NewRequest();
        MatchResult.Codec.Write(arguments, result);
        Call.Ask(Request.Finish, arguments, 1);
    }

    public void Unrate() => Call.Ask(Request.Unrate);

    private static Reader Ask(Request request, int number) => Call.Ask(request, Call.NewRequest().Integer(number), 1);

    private Writer WithEvent(Writer arguments, RoomEvent happened)
    {
        ArgumentNullException.ThrowIfNull(happened);
        codecs.Write(arguments.Text(codecs.EventName(happened)), happened);
        return arguments;
    }
}

/// <summary>The random numbers of the operation that this thread is running.</summary>
internal sealed class HostRandom : RoomRandom
{
    public static readonly HostRandom Instance = new();

    internal override ulong NextBits() => NativeCall.Current.Ask(Request.Random).ReadULong();
}

internal sealed class HostBotTurn(int seat, int level) : IBotTurn
{
    public int Seat => seat;

    public int Level => level;

    public RoomRandom Random => HostRandom.Instance;

    public bool IsOutOfTime() => NativeCall.Current.Ask(Request.OutOfTime).ReadBool();
}

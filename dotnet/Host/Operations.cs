namespace Parlor.Host;

// src/script/csharp/hosting/operations.h has the same lists in the same order, with their arguments and results.

/// <summary>What the server asks of C#.</summary>
internal enum Operation
{
    Compile,
    Load,

    Release,

    Outline,
    CompleteOptions,
    VetControl,
    CreateCharacter,
    Seats,
    BlankView,
    Start,
    Restore,
    Upgrade,
    Think,

    ListHandlers,
    CheckArguments,
    Handle,

    TestOutline,
    TestOptions,
    Propose,
    ChooseControl,
    ProposeInput,
    Reshuffle,
    Prepare,
    FixArguments,
    Answer,
    Worth,

    Check,
    Apply,
    OnTimer,
    OnSeat,
    View,
    Save,
    Awaits,
    OnClock,
    Steer,
    Tick,
    OnResume,
    Enter,
    Character,
    Show,
    RunFrame,
    ApplyingSeat,
}

/// <summary>What C# asks of the server during an operation.</summary>
internal enum Request
{
    Result,
    Log,

    Random,
    OutOfTime,
    Scene,

    Seats,
    Player,
    SeatData,

    FirstSeat,
    Now,
    Tick,
    FrameSeed,
    Lag,
    SetTimer,
    CancelTimer,
    RestartClock,
    SetData,
    SetProperty,
    Emit,
    EmitTo,
    EmitExcept,
    Finish,
    Unrate,

    Load,
    Store,
    AddToWallet,
    Balance,
    Http,
    Secret,
    Sql,
    Push,
    Send,
    SendAll,
    SendOthers,
}

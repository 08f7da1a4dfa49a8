using System;
using System.Runtime.InteropServices;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>What a handle of the server stands for.</summary>
internal interface ITarget
{
    void Run(Operation operation, NativeCall call);
}

/// <summary>The one method that the server calls.</summary>
internal static unsafe class EntryPoint
{
    private enum Outcome { Done, Failed, BadValue, Refused }

    static EntryPoint()
    {
        RulesLog.Output = text => NativeCall.Current.Ask(Request.Log, NativeCall.Current.NewRequest().Text(Printable(text)), 1);
    }

    /// <summary>Gives the server a handle, as the operation's result. The target lives until that is released.</summary>
    public static void ReturnHandle(NativeCall call, ITarget target) =>
        call.Result.Integer(GCHandle.ToIntPtr(GCHandle.Alloc(target)));

    public static void WriteRefusal(Writer writer, Rules.Refusal refusal) =>
        writer.Map(2).Text("code").Text(Printable(refusal.Code)).Text("message").Text(Printable(refusal.Message));

    /// <summary>No exception may leave this method, because that would end the process.</summary>
    [UnmanagedCallersOnly]
    private static Outcome Run(SharedCall* shared)
    {
        NativeCall call = NativeCall.Current;
        Outcome outcome = Outcome.Done;
        try
        {
            call.Begin(shared);
            Dispatch(shared, call);
        }
        catch (Exception error)
        {
            outcome = Report(error, shared->Operation, call.Result);
        }
        call.End();
        return outcome;
    }

    private static void Dispatch(SharedCall* shared, NativeCall call)
    {
        Operation operation = shared->Operation;
        if (operation == Operation.Compile)
        {
            CompilerLoader.Compile(call.Arguments, call.Result);
            return;
        }
        if (operation == Operation.Release)
        {
            GCHandle handle = GCHandle.FromIntPtr(shared->Target);
            (handle.Target as IDisposable)?.Dispose();
            handle.Free();
            return;
        }

        Guard.Begin(BudgetOf(operation), shared->IsRerun != 0);
        try
        {
            if (operation == Operation.Load) ReturnHandle(call, new LoadedGame(call.Arguments.ReadBytes()));
            else ((ITarget)GCHandle.FromIntPtr(shared->Target).Target!).Run(operation, call);
        }
        finally
        {
            Guard.End();
        }
    }

    private static Budget BudgetOf(Operation operation) => operation switch
    {
        Operation.Think or Operation.Propose or Operation.ChooseControl or Operation.ProposeInput => Budget.Search,
        Operation.Handle or Operation.Prepare => Budget.Handler,
        _ => Budget.Rule,
    };

    private static Outcome Report(Exception error, Operation operation, Writer result)
    {
        result.Length = 0;
        bool mayRefuse = operation
            is Operation.CreateCharacter or Operation.CheckArguments or Operation.Handle or Operation.Prepare;
        if (error is RefusedException refused && mayRefuse)
        {
            WriteRefusal(result, refused.Refusal);
            return Outcome.Refused;
        }
        // A codec has refused a client's input, which is no fault of the author's.
        bool readsInput = operation is Operation.CompleteOptions or Operation.VetControl or Operation.CreateCharacter;
        if (error is ParlorException && readsInput)
        {
            result.Text(Printable(error.Message));
            return Outcome.BadValue;
        }
        result.Text(Printable(ErrorText.Of(error, operation)));
        bool isLoading = operation is Operation.Load or Operation.Outline or Operation.BlankView
            or Operation.ListHandlers or Operation.TestOutline or Operation.TestOptions;
        return isLoading ? Outcome.BadValue : Outcome.Failed;
    }

    /// <summary>Replaces each half of a surrogate pair, which UTF-8 cannot hold.</summary>
    private static string Printable(string text) =>
        System.Text.Encoding.UTF8.GetString(System.Text.Encoding.UTF8.GetBytes(text));
}

using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.Loader;

namespace Parlor.Host;

/// <summary>Describes an exception by the author's files and lines.</summary>
internal static class ErrorText
{
    private const int MaxFrames = 10;

    public static string Of(Exception error, Operation operation)
    {
        while (error is TypeInitializationException or TargetInvocationException && error.InnerException != null)
        {
            error = error.InnerException;
        }
        string[] frames = new StackTrace(error, fNeedFileInfo: true).GetFrames()
            .Where(IsAuthors)
            .Take(MaxFrames)
            .Select(Describe)
            .ToArray();
        string cause = $"{error.GetType().Name}: {MessageOf(error)}";
        return frames.Length == 0 ? $"in {operation}: {cause}" : cause + string.Concat(frames);
    }

    /// <summary>An author's exception may have a message that throws in turn, or that never ends.</summary>
    private static string MessageOf(Exception error)
    {
        try
        {
            Guard.Begin(Budget.Rule, false);
            try
            {
                return error.Message;
            }
            finally
            {
                Guard.End();
            }
        }
        catch (Exception)
        {
            return "";
        }
    }

    private static bool IsAuthors(StackFrame frame) =>
        frame.GetMethod()?.Module.Assembly is { } assembly
        && AssemblyLoadContext.GetLoadContext(assembly) != AssemblyLoadContext.Default
        && frame.GetFileLineNumber() > 0
        && !frame.GetFileName()!.StartsWith("Generated/", StringComparison.Ordinal);

    private static string Describe(StackFrame frame)
    {
        MethodBase method = frame.GetMethod()!;
        return $"\n  at {method.DeclaringType?.Name}.{method.Name} in {frame.GetFileName()}:line {frame.GetFileLineNumber()}";
    }
}

using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Text;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>A bot's search may take the most steps. A handler gets the fewest, as commits wait for it.</summary>
internal enum Budget { Handler, Rule, Search }

/// <summary>A call has passed one of the guard's limits.</summary>
internal sealed class LimitException(string message) : Exception(message);

/// <summary>
/// Ends a call that runs too long, recurses too deep or allocates too much. The compiler puts calls to the public
/// methods into the author's code. Stored games hold those calls, so the methods must keep their signatures.
/// </summary>
[StackTraceHidden]
[DebuggerNonUserCode]
public static unsafe class Guard
{
    private const long HandlerSteps = 6_000_000;
    private const long RuleSteps = 20_000_000;
    private const long SearchSteps = 2_000_000_000;
    private const long MaxAllocatedBytes = 128 << 20;
    private const long MaxSearchHeapBytes = 512 << 20;
    private const long MaxStackBytes = 512 << 10;
    private const int RerunFactor = 4;

    private const int ItemsPerStep = 16;
    private const int StepsPerCatch = 2000;

    // The limits are only checked at these intervals, so that a step is one subtraction.
    private const int StepsPerCheck = 512;
    private const int StackBytesPerCheck = 16 << 10;

    // These are separate numbers, because the JIT reaches such thread statics faster than an object's fields.
    [ThreadStatic] private static long _stepsToCheck;
    [ThreadStatic] private static long _nextStackCheck;
    [ThreadStatic] private static bool _isRunning;
    [ThreadStatic] private static Budget _budget;
    [ThreadStatic] private static int _factor;
    [ThreadStatic] private static long _steps;
    [ThreadStatic] private static long _stackStart;
    [ThreadStatic] private static long _allocatedBefore;
    [ThreadStatic] private static long _heapBefore;
    [ThreadStatic] private static LimitException? _failure;

    /// <summary>Counts one turn of a loop.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Step()
    {
        if (--_stepsToCheck < 0) Check();
    }

    /// <summary>Counts a call. It always gives true, so that it fits into an expression.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Enter()
    {
        if (--_stepsToCheck < 0 || StackPosition() < _nextStackCheck) Check();
        return true;
    }

    /// <summary>The filter of every `catch`, so that none of them runs once a limit is passed.</summary>
    public static bool MayCatch()
    {
        _stepsToCheck -= StepsPerCatch;
        return MayCleanUp();
    }

    /// <summary>
    /// Whether to run a `finally` or a `Dispose`. Those run on top of the stack of the exception, so if each level of
    /// a recursion threw again, the stack would overflow.
    /// </summary>
    public static bool MayCleanUp()
    {
        if (_failure == null && StackProblem() is { } problem)
        {
            _failure = new LimitException(problem);
            _stepsToCheck = -1;
            ExceptionDispatchInfo.SetCurrentStackTrace(_failure);
        }
        return _failure == null;
    }

    /// <summary>Counts the items of a text or a collection that the library is about to go through.</summary>
    public static T Walk<T>(T items)
    {
        Spend(items switch
        {
            string text => text.Length,
            ICollection collection => collection.Count,
            ICounted collection => collection.Count,
            StringBuilder builder => builder.Length,
            _ => 0,
        });
        return items;
    }

    /// <summary>
    /// Guards a lazy sequence, because a loop can chain so many that reading them overflows the stack.
    /// </summary>
    public static IEnumerable<T> Each<T>(IEnumerable<T> items) =>
        items is null or ICollection or ICollection<T> ? items! : Guarded(items);

    /// <summary>Counts items that are about to be allocated, or only gone through if they have no size.</summary>
    public static long Items(long count, double itemBytes)
    {
        if (_isRunning && count * itemBytes > MaxAllocatedBytes * _factor) Fail(TooMuchMemory(MaxAllocatedBytes));
        Spend(Math.Max(count, 0));
        return count;
    }

    /// <summary>Counts the items of a `stackalloc`.</summary>
    public static int StackItems(int count, int itemBytes)
    {
        Check();

        // The system only promises a little free stack at a time.
        if (_isRunning && (long)(uint)count * itemBytes > StackBytesPerCheck * 2)
        {
            Fail($"this stackalloc takes more than {StackBytesPerCheck * 2 >> 10} KiB; use an array");
        }
        return count;
    }

    /// <summary>
    /// Starts one call's budget on this thread. A replay of what has passed once gets four times as much.
    /// </summary>
    internal static void Begin(Budget budget, bool isRerun)
    {
        _isRunning = true;
        _budget = budget;
        _factor = isRerun ? RerunFactor : 1;
        _steps = 0;
        _stepsToCheck = StepsPerCheck;
        _stackStart = StackPosition();
        _nextStackCheck = _stackStart - StackBytesPerCheck;
        _allocatedBefore = GC.GetAllocatedBytesForCurrentThread();
        _heapBefore = 0;
        _failure = null;
    }

    /// <summary>Ends one call, and gives the next one of the same operation a budget of its own.</summary>
    internal static void Renew()
    {
        End();
        Begin(_budget, isRerun: _factor == RerunFactor);
    }

    /// <summary>Counts work that the server does for the call.</summary>
    internal static void Charge(long steps)
    {
        _stepsToCheck -= steps;
        if (_stepsToCheck < 0) Check();
    }

    /// <summary>Throws if the call has passed a limit, even if something has caught that.</summary>
    internal static void End()
    {
        _isRunning = false;
        _nextStackCheck = 0;
        if (_failure is not { } failure) return;
        _failure = null;
        ExceptionDispatchInfo.Throw(failure);
    }

    /// <summary>
    /// Runs a game's static initializers as it loads. Otherwise one would run within some call, and if that call
    /// passed a limit there, the class would be broken for every room.
    /// </summary>
    internal static void RunInitializers(Assembly game)
    {
        Begin(Budget.Search, false);
        try
        {
            foreach (Type type in game.GetTypes().Where(type => !type.ContainsGenericParameters))
            {
                RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }
        }
        finally
        {
            End();
        }
    }

    private static IEnumerable<T> Guarded<T>(IEnumerable<T> items)
    {
        Enter();
        foreach (T item in items)
        {
            Step();
            yield return item;
        }
    }

    [SkipLocalsInit]
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static long StackPosition()
    {
        byte marker;
        return (long)&marker;
    }

    private static void Spend(long items) => Charge(items / ItemsPerStep);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Check()
    {
        _steps += StepsPerCheck - _stepsToCheck;
        _stepsToCheck = StepsPerCheck;
        if (!_isRunning) return;
        if ((_failure?.Message ?? StepsProblem() ?? StackProblem() ?? MemoryProblem()) is { } problem) Fail(problem);
    }

    private static void Fail(string problem)
    {
        _failure ??= new LimitException(problem);
        _stepsToCheck = -1;
        ExceptionDispatchInfo.Throw(_failure);
    }

    private static string? StepsProblem()
    {
        long steps = _budget switch { Budget.Handler => HandlerSteps, Budget.Rule => RuleSteps, _ => SearchSteps };
        long limit = steps * _factor;
        if (_steps <= limit) return null;
        return $"this call took more than {limit / 1_000_000} million steps; is a loop endless?";
    }

    private static string? StackProblem()
    {
        long position = StackPosition();
        if (position >= _nextStackCheck) return null;
        _nextStackCheck = position - StackBytesPerCheck;
        bool fits =
            _stackStart - position <= MaxStackBytes * _factor && RuntimeHelpers.TryEnsureSufficientExecutionStack();
        return fits ? null : "the calls are nested too deep; is a recursion endless?";
    }

    private static string? MemoryProblem()
    {
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        if (allocated - _allocatedBefore <= MaxAllocatedBytes * _factor) return null;
        if (_budget != Budget.Search) return TooMuchMemory(MaxAllocatedBytes);

        // A search makes much garbage, so only the growth of the heap counts against it.
        _allocatedBefore = allocated;
        long heap = GC.GetTotalMemory(false);
        if (_heapBefore == 0) _heapBefore = heap;
        return heap - _heapBefore > MaxSearchHeapBytes * _factor ? TooMuchMemory(MaxSearchHeapBytes) : null;
    }

    private static string TooMuchMemory(long limit) =>
        $"this call needs more than {limit * _factor >> 20} MiB of memory";
}

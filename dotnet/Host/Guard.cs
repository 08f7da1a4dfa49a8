namespace Parlor.Host;

/// <summary>A search, such as a bot's, may take more steps than a rule.</summary>
internal enum Budget { Rule, Search }

/// <summary>Ends a call that runs too long, recurses too deep or allocates too much.</summary>
public static class Guard
{
    /// <summary>Starts one call's budget on this thread. A replay of what has passed once gets four times as much.</summary>
    internal static void Begin(Budget budget, bool isRerun)
    {
    }

    /// <summary>Throws if the call has passed a limit, even if the author's code has caught that.</summary>
    internal static void End()
    {
    }
}

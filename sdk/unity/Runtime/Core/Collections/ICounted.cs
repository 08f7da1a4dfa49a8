namespace Parlor.Rules
{
    /// <summary>Lets the server find the size of a collection without knowing the type of its items.</summary>
    internal interface ICounted
    {
        int Count { get; }
    }
}

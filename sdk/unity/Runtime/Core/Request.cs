namespace Parlor
{
    /// <summary>A call that has not been made yet. The generated class Requests gives one for each route.</summary>
    internal readonly struct Request<T>
    {
        public Request(string route, Value args, Codec<T> result)
        {
            Route = route;
            Args = args;
            Result = result;
        }

        public string Route { get; }

        public Value Args { get; }

        public Codec<T> Result { get; }

        /// <summary>Gives the same request, whose result is read as another type.</summary>
        public Request<TOther> ReadAs<TOther>(Codec<TOther> result) => new Request<TOther>(Route, Args, result);
    }
}

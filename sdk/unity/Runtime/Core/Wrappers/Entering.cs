using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>
    /// Calls that enter a room. A game may sign in and enter one without noticing that its guest has come back to a
    /// seat. Such a call takes that seat if it is what was asked for, and otherwise leaves it.
    /// </summary>
    internal static class Entering
    {
        /// <summary>`resultIn` gives the call's result if the regained room will do, and otherwise null.</summary>
        public static Call<T> Enter<T>(this Client client, Request<T> request, Func<Room, T> resultIn) where T : class
        {
            if (client.Room?.Regained != true && !client.HasSteps) return client.Call(request);
            // It is made now, because the caller may change the arguments afterwards.
            Call<T> enter = client.Step(request);
            return client.CallInSteps<T>(request.Route, succeed => Steps(client, enter, resultIn, succeed));
        }

        private static IEnumerable<Call> Steps<T>(
            Client client, Call<T> enter, Func<Room, T> resultIn, Action<T> succeed) where T : class
        {
            Room room = client.Room;
            if (room?.Regained == true)
            {
                T result = resultIn(room);
                if (result != null)
                {
                    succeed(result);
                    yield break;
                }
                // Leaving would cost a rating, so the server is left to answer `already_in_room`.
                bool forfeitsRating = room.Rated && room.Phase == Phase.Playing && room.Seat != null;
                if (!forfeitsRating) yield return client.Step(Requests.RoomLeave());
            }
            yield return enter;
            succeed(enter.Result);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Local
{
    /// <summary>The map that a room shows in the list of rooms.</summary>
    internal static class RoomProperties
    {
        private const int MaxCount = 16;
        private const int MaxBytes = 512;
        private const int MaxNameCharacters = 32;
        private const int MaxTextCharacters = 100;

        public static Value Of(Arguments args)
        {
            Value properties = args.Map("properties");
            string flaw = FlawOf(properties);
            return flaw == null ? properties : throw LocalRefusal.BadArgument("properties: " + flaw);
        }

        /// <summary>Gives a changed copy. Null removes the property.</summary>
        public static Value With(Value properties, string name, Value value)
        {
            Value changed = properties.Encode().ToValue();
            if (value == null || value.IsNull) changed.AsMap().Remove(name);
            else changed[name] = value;
            string flaw = FlawOf(changed);
            return flaw == null ? changed : throw new ArgumentException(flaw);
        }

        public static bool HasAll(Value map, Value wanted) =>
            wanted.All(entry => map[entry.Key].ToString() == entry.Value.ToString());

        private static string FlawOf(Value properties)
        {
            if (properties.AsMap().Count > MaxCount || properties.Encode().Length > MaxBytes)
            {
                return "a room has at most 16 properties, of 512 bytes together";
            }
            foreach (KeyValuePair<string, Value> entry in properties)
            {
                if (!Arguments.IsLabel(entry.Key, MaxNameCharacters))
                {
                    return "a property's name is 1 to 32 printable characters";
                }
                if (!IsAllowed(entry.Value))
                {
                    return $"\"{entry.Key}\": expected a number, true, false, or up to 100 printable characters";
                }
            }
            return null;
        }

        private static bool IsAllowed(Value value) =>
            value.Kind == ValueKind.Text
                ? Arguments.IsLine(value.AsText(), MaxTextCharacters)
                : value.Kind == ValueKind.Bool || value.Kind == ValueKind.Integer || value.Kind == ValueKind.Real;
    }
}

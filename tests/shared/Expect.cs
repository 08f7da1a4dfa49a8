using System;
using System.Collections.Generic;

namespace Parlor.Tests
{
    internal static class Expect
    {
        public static void True(bool condition, string what)
        {
            if (!condition) throw new InvalidOperationException("expected: " + what);
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}\nbut found: {actual}");

        public static void Contains(string part, string text) => True(text.Contains(part), $"{part}\nin: {text}");

        public static TError Throws<TError>(Action action) where TError : Exception
        {
            try
            {
                action();
            }
            catch (TError error)
            {
                return error;
            }
            throw new InvalidOperationException("expected: " + typeof(TError).Name);
        }
    }
}

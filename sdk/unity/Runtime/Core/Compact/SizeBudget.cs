namespace Parlor
{
    /// <summary>
    /// Bounds the memory that one push can ask for. Its length does not, because a single byte can stand for many
    /// nested records, or for a long name.
    /// </summary>
    internal sealed class SizeBudget
    {
        private const int MaxValues = 1 << 18;
        private const int MaxNameLetters = 1 << 20;

        private int _values;
        private int _nameLetters;

        public void Reset()
        {
            _values = 0;
            _nameLetters = 0;
        }

        public void AddValue()
        {
            if (++_values > MaxValues) throw ParlorException.BadValue($"a push holds more than {MaxValues} values");
        }

        public void AddNames(int letters)
        {
            _nameLetters += letters;
            if (_nameLetters > MaxNameLetters) throw ParlorException.BadValue("a push stands for over 1 MiB of names");
        }
    }
}

using System.Linq;
using System.Text;

namespace Parlor.Tests
{
    /// <summary>The vectors are those of RFC 8439. The tests of UDP check it against the server's libsodium.</summary>
    internal sealed class CipherTests : Fixture
    {
        private const string Zeros = "00000000000000000000000000000000";
        private const string Ones = "ffffffffffffffffffffffffffffffff";

        private static readonly byte[] Nonce = FromHex("070000004041424344454647");
        private static readonly byte[] Associated = FromHex("50515253c0c1c2c3c4c5c6c7");

        private static readonly byte[] Text = Encoding.ASCII.GetBytes(
            "Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, " +
            "sunscreen would be it.");

        private static readonly byte[] Sealed = Associated.Concat(FromHex(
            "d31a8d34648e60db7b86afbc53ef7ec2a4aded51296e08fea9e2b5a736ee62d63dbea45e8ca9671282fafb69da92728b" +
            "1a71de0a9e060b2905d6a5b67ecd3b3692ddbd7f2d778b8c9803aee328091b58fab324e4fad675945585808b4831d7bc" +
            "3ff4def08e4b7a9de576d26586cec64b6116" + "1ae10b594f09e26a7e902ecbd0600691")).ToArray();

        private readonly byte[] _key = Enumerable.Range(0x80, 32).Select(each => (byte)each).ToArray();

        public void TheOneTimeKeyIsThatOfSection262()
        {
            var stream = new byte[32];
            new ChaCha20(_key).Apply(FromHex("000000000001020304050607"), 0, stream, 0, stream.Length);
            Sequence(stream, FromHex("8ad5a08b905f81cc815040274ab29471a833b637e3fd0da508dbb8e2fdd1a646"));
        }

        public void ATextIsSealedAndOpenedAsInSection282()
        {
            var cipher = new ChaCha20Poly1305(_key);
            byte[] bytes = Associated.Concat(Text).Concat(new byte[ChaCha20Poly1305.TagBytes]).ToArray();
            cipher.Seal(Nonce, bytes, Associated.Length, Text.Length);
            Sequence(bytes, Sealed);
            Expect(cipher.TryOpen(Nonce, bytes, Associated.Length, Text.Length));
            Sequence(bytes.Skip(Associated.Length).Take(Text.Length), Text);
        }

        public void EveryChangedBitIsFoundBeforeAnythingIsDecrypted()
        {
            var cipher = new ChaCha20Poly1305(_key);
            for (int bit = 0; bit < 8 * Sealed.Length; bit++)
            {
                byte[] bytes = Sealed.ToArray();
                bytes[bit / 8] ^= (byte)(1 << (bit % 8));
                Expect(!cipher.TryOpen(Nonce, bytes, Associated.Length, Text.Length), $"bit {bit} to be found");
                bytes[bit / 8] ^= (byte)(1 << (bit % 8));
                Expect(bytes.SequenceEqual(Sealed));
            }
        }

        public void Poly1305CarriesAndReducesAsInAppendixA3()
        {
            const string Long = "e33594d7505e43b900000000000000003394d7505e4379cd0100000000000000" + Zeros;
            ExpectTag(Block("02") + Zeros, Ones, Block("03"));
            ExpectTag(Block("02") + Ones, Block("02"), Block("03"));
            ExpectTag(Block("01") + Zeros, Ones + "f0" + Ones.Substring(2) + Block("11"), Block("05"));
            ExpectTag(
                Block("01") + Zeros, Ones + "fbfefefefefefefefefefefefefefefe01010101010101010101010101010101", Zeros);
            ExpectTag(Block("02") + Zeros, "fd" + Ones.Substring(2), "fa" + Ones.Substring(2));
            ExpectTag(Block("010000000000000004") + Zeros, Long + Block("01"), Block("140000000000000055"));
            ExpectTag(Block("010000000000000004") + Zeros, Long, Block("13"));
        }

        public void TheReplayWindowTakesEachOfTheLatest256NumbersOnce()
        {
            var window = new ReplayWindow();
            foreach (long sequence in new long[] { 1, 300, 100 }) window.Accept(sequence);
            long[] tried = { long.MinValue, 0, 1, 44, 45, 100, 257, 300, 301, 356, long.MaxValue };
            Sequence(tried.Where(window.IsNew), 45, 257, 301, 356, long.MaxValue);
            Equal(window.Newest, 300);
            Equal(window.Count, 3);
        }

        private static string Block(string start) => start.PadRight(32, '0');

        private static void ExpectTag(string key, string message, string tag)
        {
            var authenticator = new Poly1305();
            authenticator.Begin(FromHex(key));
            authenticator.AddPadded(FromHex(message), 0, message.Length / 2);
            var found = new byte[Poly1305.BlockBytes];
            authenticator.End(found, 0);
            Sequence(found, FromHex(tag));
        }
    }
}

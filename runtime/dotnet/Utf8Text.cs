using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;

namespace Cine
{
    /// <summary>
    /// A text in the runtime's memory. Only <see cref="ToString"/> allocates. Use it or copy it before you take the
    /// next event, change the store, or dispose anything.
    /// </summary>
    public readonly unsafe struct Utf8Text
    {
        private static readonly ConcurrentDictionary<string, IntPtr> names = new ConcurrentDictionary<string, IntPtr>();

        private readonly byte* bytes;

        internal Utf8Text(byte* bytes)
        {
            this.bytes = bytes;
        }

        public bool IsNull => bytes == null;

        /// <summary>The bytes, without the zero that ends them.</summary>
        public ReadOnlySpan<byte> Bytes
        {
            get
            {
                int length = 0;
                while (!IsNull && bytes[length] != 0) length++;
                return new ReadOnlySpan<byte>(bytes, length);
            }
        }

        /// <summary>A name to give to the runtime in a struct. One copy of each is kept for as long as the program runs.</summary>
        public static Utf8Text Intern(string name) =>
            new Utf8Text((byte*)names.GetOrAdd(name, each => Marshal.StringToCoTaskMemUTF8(each)));

        /// <summary>Compares without allocating, unless the text is long.</summary>
        public bool Is(string text) => !IsNull && Encode(text, stackalloc byte[256])[..^1].SequenceEqual(Bytes);

        /// <summary>Writes the text into a label's buffer, and returns how many characters that took.</summary>
        public int CopyTo(Span<char> buffer) => Encoding.UTF8.GetChars(Bytes, buffer);

        /// <summary>A null text gives "".</summary>
        public override string ToString() => Encoding.UTF8.GetString(Bytes);

        /// <summary>The bytes and a final zero, in <paramref name="room"/> if they fit. Null gives none.</summary>
        internal static Span<byte> Encode(string? text, Span<byte> room)
        {
            if (text == null) return default;
            int size = Encoding.UTF8.GetByteCount(text) + 1;
            Span<byte> encoded = size <= room.Length ? room[..size] : new byte[size];
            encoded[Encoding.UTF8.GetBytes(text, encoded)] = 0;
            return encoded;
        }
    }
}

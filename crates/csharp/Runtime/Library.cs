using System;
using System.Runtime.InteropServices;
using System.Text;
using Cavelight.Raw;
using static Cavelight.Raw.NativeMethods;

namespace Cavelight
{
    /// <summary>The native library, <c>cavelight</c>. It is loaded and checked on first use.</summary>
    public static unsafe class Library
    {
        /// <summary>The version of this package. The native library must have the same.</summary>
        public const string Version = "0.2.0";

        private const string Advice = "Use the one that came with this package, and see its README for where it goes.";

        private static volatile bool isLoaded;

        /// <summary>Loads the library now, so that a program can report its absence as it starts.</summary>
        /// <exception cref="CavelightException">It is missing, or of another version.</exception>
        public static void Load()
        {
            if (isLoaded) return;
            try
            {
                string found = Text(cvl_version());
                if (found != Version) throw Unusable($"is version {found}, but this package needs {Version}.");
#if !ENABLE_IL2CPP // Unity's IL2CPP does not have this call.
                Marshal.PrelinkAll(typeof(NativeMethods));
#endif
            }
            catch (DllNotFoundException cause)
            {
                throw Unusable("was not found, or could not be loaded.", cause);
            }
            catch (BadImageFormatException cause)
            {
                throw Unusable("is for another processor, or is damaged.", cause);
            }
            catch (EntryPointNotFoundException cause)
            {
                throw Unusable($"is of another version: it lacks a function ({cause.Message.TrimEnd('.')}).", cause);
            }
            isLoaded = true;
        }

        /// <summary>Returns the seed for some text. Decimal digits that fit are that number.</summary>
        public static ulong SeedFromText(string text)
        {
            Load();
            ulong seed;
            fixed (byte* bytes = Utf8(text, nameof(text))) Check(cvl_seed_from_text(bytes, &seed));
            return seed;
        }

        private static CavelightException Unusable(string fault, Exception cause = null)
        {
            string name = "(cavelight.dll, libcavelight.so or libcavelight.dylib)";
            string message = $"Cavelight's native library {name} {fault} {Advice}";
            return new CavelightException(ErrorKind.Library, message, cause);
        }

        internal static void Check(CvlStatus status)
        {
            if (status != CvlStatus.CvlOk) throw new CavelightException(KindOf(status), Text(cvl_last_error()));
        }

        private static ErrorKind KindOf(CvlStatus status)
        {
            switch (status)
            {
                case CvlStatus.CvlNull:
                case CvlStatus.CvlInvalid: return ErrorKind.Invalid;
                case CvlStatus.CvlFailed: return ErrorKind.Infeasible;
                case CvlStatus.CvlOutOfMemory: return ErrorKind.OutOfMemory;
                default: return ErrorKind.Bug;
            }
        }

        private static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        /// <summary>The text of a buffer that ends in NUL.</summary>
        internal static string Text(byte[] text) => Encoding.UTF8.GetString(text, 0, text.Length - 1);

        internal static byte[] Utf8(string text, string name)
        {
            if (NotNull(text, name).IndexOf('\0') >= 0) throw new ArgumentException("It has a NUL character.", name);
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        internal static T NotNull<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        internal static uint Unsigned(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It must be 0 or more.");

        internal static UIntPtr Size(int count) => (UIntPtr)(uint)count;
    }
}

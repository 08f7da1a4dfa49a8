using System;
using System.Runtime.InteropServices;

namespace Parlor.Host;

/// <summary>src/script/csharp/hosting/runtime.cpp has the same layout.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct SharedCall
{
    public Operation Operation;
    public int IsRerun;
    public nint Target;
    public byte* Input;
    public nuint InputSize;
    public delegate* unmanaged<SharedCall*, Request, byte*, int, int, int> Ask;
}

/// <summary>The operation that a thread is running. Each thread has one object, which keeps its buffers.</summary>
internal sealed unsafe class NativeCall
{
    /// <summary>A value can hold one object many times, so the limit on memory does not bound it.</summary>
    public const int MaxValueBytes = 16 << 20;

    [ThreadStatic]
    private static NativeCall? _current;

    private readonly InputBuffer _arguments = new();
    private readonly InputBuffer _answer = new();
    private readonly Writer _request = NewWriter();
    private SharedCall* _shared;

    public static NativeCall Current => _current ??= new NativeCall();

    /// <summary>The operation's arguments, one value after another.</summary>
    public Reader Arguments => _arguments.Reader;

    /// <summary>It takes the operation's result, which is one value or nothing.</summary>
    public Writer Result { get; } = NewWriter();

    public static Writer NewWriter() => new() { MaxLength = MaxValueBytes };

    public void Begin(SharedCall* shared)
    {
        _shared = shared;
        _arguments.Fill(shared->Input, (int)shared->InputSize);
        Result.Length = 0;
    }

    public void End()
    {
        if (Result.Length > 0) Ask(Request.Result, Result, 1);
        _shared = null;
    }

    /// <summary>Gives an empty writer for the arguments of the next request.</summary>
    public Writer NewRequest()
    {
        _request.Length = 0;
        return _request;
    }

    public Reader Ask(Request request) => Ask(request, NewRequest(), 0);

    /// <summary>Sends `count` values. The answer is valid until the next request.</summary>
    public Reader Ask(Request request, Writer arguments, int count)
    {
        if (_shared == null) throw new InvalidOperationException("the server is not calling this thread");
        Guard.Charge(StepsOf(request) + arguments.Length);
        bool succeeded;
        fixed (byte* bytes = arguments.Bytes)
        {
            succeeded = _shared->Ask(_shared, request, bytes, arguments.Length, count) != 0;
        }
        _answer.Fill(_shared->Input, (int)_shared->InputSize);
        return succeeded ? _answer.Reader : throw new InvalidOperationException(_answer.Reader.ReadText());
    }

    /// <summary>The server keeps events outside .NET's memory, and an endless loop must not fill the log.</summary>
    private static long StepsOf(Request request) => request switch
    {
        Request.Log => 20_000,
        Request.Emit or Request.EmitTo or Request.EmitExcept => 1000,
        _ => 8,
    };

    private sealed class InputBuffer
    {
        private byte[] _bytes = new byte[256];

        public Reader Reader { get; } = new();

        public void Fill(byte* source, int size)
        {
            if (size > _bytes.Length) _bytes = new byte[Math.Max(size, 2 * _bytes.Length)];
            new ReadOnlySpan<byte>(source, size).CopyTo(_bytes);
            Reader.Open(_bytes, 0, size);
        }
    }
}

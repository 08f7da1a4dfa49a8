using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Loader;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Parlor.Compiler.Generator;
using Parlor.Host;
using Parlor.Rules;
using Parlor.Tests.Compiler;

namespace Parlor.Tests.Generator;

/// <summary>A folder with its generated code, loaded without the compiler's checks and guard.</summary>
internal sealed class BuiltFolder
{
    public const string Apply = "public override void Apply(State s, int seat, Command command, IRoom room) { }";

    private readonly Assembly _assembly;

    public BuiltFolder(params (string Name, string Text)[] files)
    {
        CSharpCompilation code = Compilation(files);
        GeneratedCode generated = CodeGenerator.Generate(code, "demo");
        Expect.Equal("", string.Join("\n", generated.Errors));
        ClientCode = generated.ClientCode;
        _assembly = Load(code.AddSyntaxTrees(Parse("Client.cs", ClientCode), Parse("Server.cs", generated.ServerCode)));
        Manifest = (IManifest)Activator.CreateInstance(_assembly.GetType("ParlorManifest")!)!;
    }

    public string ClientCode { get; }

    public IManifest Manifest { get; }

    public UntypedRules Rules => Manifest.Game!.Rules;

    /// <summary>A game that starts with `types`. Its Options, State and View are empty unless given.</summary>
    public static string GameWith(string types, string members = "")
    {
        string[] lacking = [.. new[] { "Options", "State", "View" }.Where(name => !types.Contains("class " + name))];
        return $$"""
            {{types}}
            {{string.Concat(lacking.Select(name => $"public class {name} {{ }} "))}}
            public partial class Demo : GameRules<Options, State, View>
            {
                public override State Setup(Options options, IRoom room) => new State();
                public override View ViewFor(State state, int? seat, ISeating seating) => new View();
                {{(types.Contains(": Command") ? Apply : "")}}
                {{members}}
            }
            """;
    }

    public static BuiltFolder Of(string types, string members = "") => new(("Demo.cs", GameWith(types, members)));

    public static CSharpCompilation Compilation(params (string Name, string Text)[] files) => CSharpCompilation.Create(
        "Demo",
        files.Select(file => Parse(file.Name, Sources.Usings + file.Text)),
        Sdk.Libraries,
        new CSharpCompilationOptions(
            OutputKind.DynamicallyLinkedLibrary,
            optimizationLevel: OptimizationLevel.Release,
            nullableContextOptions: NullableContextOptions.Annotations));

    public static SyntaxTree Parse(string name, string text) =>
        CSharpSyntaxTree.ParseText(text, new CSharpParseOptions(LanguageVersion.CSharp9), name);

    public static Assembly Load(CSharpCompilation code)
    {
        using var image = new MemoryStream();
        EmitResult result = code.Emit(image);
        Expect.Equal(
            "", string.Join("\n", result.Diagnostics.Where(found => found.Severity == DiagnosticSeverity.Error)));
        image.Position = 0;
        return new AssemblyLoadContext(null, isCollectible: true).LoadFromStream(image);
    }

    /// <summary>JSON may have single quotes here.</summary>
    public static Reader ReaderOf(string json)
    {
        var writer = new Writer();
        Write(writer, JsonDocument.Parse(json.Replace('\'', '"')).RootElement);
        return writer.ToReader();
    }

    /// <summary>Gives JSON with single quotes, and with the keys in the order in which they were written.</summary>
    public static string Written(Action<Writer> write)
    {
        var writer = new Writer();
        write(writer);
        Reader reader = writer.ToReader();
        string json = Json(Codecs.Any.Read(reader));
        Expect.True(reader.IsAtEnd && writer.Depth == 0, "one whole value");
        return json;
    }

    public Type TypeNamed(string name) =>
        _assembly.GetType(name) ?? typeof(Command).Assembly.GetType("Parlor.Rules." + name)!;

    /// <summary>Calls a static method of `Demo`.</summary>
    public object Call(string method, params object[] arguments) =>
        TypeNamed("Demo").GetMethod(method)!.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null)!;

    public string? Describe(string type) => Manifest.Describe(TypeNamed(type))?.Replace('"', '\'');

    public string Send(object value) => Written(writer => Manifest.Codecs.Write(writer, value));

    public object Receive(string type, string json) => Manifest.Codecs.Read(ReaderOf(json), TypeNamed(type));

    public byte[] Save(object state)
    {
        // The state need not be first in its buffer.
        Writer writer = new Writer().Text("before");
        int start = writer.Length;
        Rules.Save(state, writer);
        return writer.Bytes[start..writer.Length];
    }

    public object Restore(byte[] saved)
    {
        Reader reader = new Reader().Open([0, 0, .. saved], 2, saved.Length);
        object state = Rules.Restore(reader);
        Expect.True(reader.IsAtEnd, "the whole state is read");
        return state;
    }

    private static string Json(Value value) => value.Kind switch
    {
        ValueKind.List => $"[{string.Join(",", value.AsList().Select(Json))}]",
        ValueKind.Map => $"{{{string.Join(",", value.Select(entry => $"'{entry.Key}':{Json(entry.Value)}"))}}}",
        _ => value.ToString().Replace('"', '\''),
    };

    private static void Write(Writer writer, JsonElement json)
    {
        switch (json.ValueKind)
        {
            case JsonValueKind.Object:
                writer.Map(json.EnumerateObject().Count());
                foreach (JsonProperty entry in json.EnumerateObject()) Write(writer.Text(entry.Name), entry.Value);
                break;
            case JsonValueKind.Array:
                writer.List(json.GetArrayLength());
                foreach (JsonElement item in json.EnumerateArray()) Write(writer, item);
                break;
            case JsonValueKind.String: writer.Text(json.GetString()); break;
            case JsonValueKind.Number when json.TryGetInt64(out long integer): writer.Integer(integer); break;
            case JsonValueKind.Number when json.TryGetUInt64(out ulong large): writer.Unsigned(large); break;
            case JsonValueKind.Number: writer.Real(json.GetDouble()); break;
            case JsonValueKind.Null: writer.Null(); break;
            default: writer.Bool(json.GetBoolean()); break;
        }
    }
}

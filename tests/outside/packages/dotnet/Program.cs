using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.Json;
using Cine;

Console.OutputEncoding = new System.Text.UTF8Encoding(false);
switch (args[0])
{
    case "play": Host.Play(args[1], args[2], args[3], args[4]); break;
    case "checks": Checks.Run(); break;
    case "manual": Manual.Run(); break;
    default: Console.WriteLine(JsonSerializer.Serialize(Layouts())); break;
}

static Dictionary<string, object> Layouts()
{
    const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    var structs = typeof(Pack).Assembly.GetTypes().Where(type => type.IsValueType && !type.IsEnum && !type.IsNested && type != typeof(Asset));
    return structs.ToDictionary(type => type.Name, type => (object)new
    {
        size = Marshal.SizeOf(type),
        offsets = type.GetFields(all).ToDictionary(field => field.Name.Replace("_", "").ToLowerInvariant(), field => (int)Marshal.OffsetOf(type, field.Name)),
    });
}

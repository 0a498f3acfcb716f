// Just enough of the engines' types for the manual's recipes to compile. The engines themselves are not run.

namespace UnityEngine
{
    public record struct Vector3(float x, float y, float z);
    public record struct Quaternion(float x, float y, float z, float w);
    public class MonoBehaviour { }
    public class TextAsset { public byte[] bytes; }
    public static class Time { public static float deltaTime; }
    public class Transform { public Vector3 position; public Quaternion rotation; }
    public class Camera { public Transform transform; public float fieldOfView; }
}

namespace Godot
{
    public record struct Vector3(float X, float Y, float Z);
    public record struct Quaternion(float X, float Y, float Z, float W);
    public record struct Basis(Quaternion Turn);
    public record struct Transform3D(Basis Basis, Vector3 Origin);
    public static class FileAccess { public static byte[] GetFileAsBytes(string path) => File.ReadAllBytes(path); }

    public class Camera3D
    {
        public Transform3D GlobalTransform;
        public float Fov;
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
    }
}

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * An agent that makes a JVM bind every socket to 127.0.0.1. The shuffle service and application
 * masters have no setting for their address, and this cluster runs code for whoever can reach it.
 */
public class LoopbackOnly implements ClassFileTransformer {
  static final String BIND =
      "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)V";
  static final int ADDRESS = 2;

  public static void premain(String options, Instrumentation jvm) throws Exception {
    LoopbackOnly agent = new LoopbackOnly();
    Class<?> net = Class.forName("sun.nio.ch.Net");
    jvm.addTransformer(agent, true);
    jvm.retransformClasses(net);
    jvm.removeTransformer(agent);
    if (!agent.hasPatched) throw new IllegalStateException("Use Java 17 for the test cluster.");
  }

  boolean hasPatched;

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
    if (!name.equals("sun/nio/ch/Net")) return null;
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9, writer) {
      @Override
      public MethodVisitor visitMethod(
          int access, String method, String descriptor, String signature, String[] exceptions) {
        MethodVisitor code = super.visitMethod(access, method, descriptor, signature, exceptions);
        if (method.equals("bind") && descriptor.equals(BIND)) {
          code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/net/InetAddress",
              "getLoopbackAddress", "()Ljava/net/InetAddress;", false);
          code.visitVarInsn(Opcodes.ASTORE, ADDRESS);
          hasPatched = true;
        }
        return code;
      }
    }, 0);
    return writer.toByteArray();
  }
}

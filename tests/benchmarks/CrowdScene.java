import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import processing.core.PApplet;
import processing.core.PImage;

/** The scene of crowd.py in Java Processing: four buttons, and each animal's scan, sprite and label. */
public class CrowdScene extends PApplet {
  static class Animal {
    final String label;
    final boolean isWolf;
    int x, y;

    Animal(String label, int x, int y) {
      this.label = label;
      this.isWolf = label.startsWith("W");
      this.x = x;
      this.y = y;
    }
  }

  static final String[] BUTTONS = {"Plant Carrots", "Add Rabbit", "Add Wolf", "Restart"};

  final ArrayList<Animal> animals = new ArrayList<>();
  PImage garden, rabbit, wolf;
  int moving;
  long began, beganOnCpu;

  public void settings() {
    size(800, 600);
  }

  public void setup() {
    frameRate(1000);
    imageMode(CENTER);
    textAlign(CENTER, CENTER);
    textSize(14);
    garden = loadImage(args[0] + "/background.png");
    rabbit = loadImage(args[0] + "/rabbit.png");
    wolf = loadImage(args[0] + "/wolf.png");
    moving = Integer.parseInt(args[1]);
    for (int i = 2; i < args.length; i += 3) {
      int x = Integer.parseInt(args[i + 1]), y = Integer.parseInt(args[i + 2]);
      animals.add(new Animal(args[i], x, y));
    }
  }

  public void draw() {
    int way = frameCount % 32 < 16 ? 1 : -1;
    for (int i = 0; i < moving; i++) {
      animals.get(i).x += way;
      animals.get(i).y += way * (i % 5 - 2);
    }
    image(garden, 400, 300);
    for (int i = 0; i < BUTTONS.length; i++) {
      int x = 43 + 86 * i;
      stroke(0);
      fill(200);
      rect(x - 42.5f, 0, 85, 32);
      fill(0);
      text(BUTTONS[i], x, 16);
    }
    for (Animal animal : animals) {
      PImage picture = animal.isWolf ? wolf : rabbit;
      image(picture, animal.x, animal.y);
      fill(0);
      text(animal.label, animal.x, animal.y + picture.height / 2 + 8);
      for (Animal other : animals) {
        if (other.isWolf != animal.isWolf
            && dist(animal.x, animal.y, other.x, other.y) <= (animal.isWolf ? 120 : 175)) {
          throw new IllegalStateException("The scene's animals must be out of reach.");
        }
      }
    }
    if (frameCount == 100) {
      began = System.nanoTime();
      beganOnCpu = threadTime();
    } else if (frameCount == 400) {
      double onCpu = (threadTime() - beganOnCpu) / 300 / 1e6;
      System.out.println(onCpu + " " + (System.nanoTime() - began) / 300 / 1e6);
      exit();
    }
  }

  /** Returns the CPU time of this thread in nanoseconds, like Python's time.thread_time_ns(). */
  static long threadTime() {
    try {
      return Long.parseLong(Files.readString(Path.of("/proc/thread-self/schedstat")).split(" ")[0]);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  public static void main(String[] args) {
    PApplet.main(CrowdScene.class, args);
  }
}

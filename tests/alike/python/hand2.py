s=input("Enter rocket size: ")
s=int(s)
#top
a=2*s-1
b=1
while a>0:
    print(" "*a,"/"*b,"**","\\"*b,sep="")
    a=a-1
    b=b+1
print("*","="*(4*s),"*",sep="")
#middle 1
a=s-1
b=1
while b<=s:
    print("|","."*a,"/\\"*b,".."*a,"/\\"*b,"."*a,"|",sep="")
    a=a-1
    b=b+1
while b>1:
    a=a+1
    b=b-1
    print("|","."*a,"\\/"*b,".."*a,"\\/"*b,"."*a,"|",sep="")
print("*","="*(4*s),"*",sep="")
#middle 2
a=0
b=s
while b!=0:
    print("|","."*a,"\\/"*b,".."*a,"\\/"*b,"."*a,"|",sep="")
    a=a+1
    b=b-1
while a!=0:
    a=a-1
    b=b+1
    print("|","."*a,"/\\"*b,".."*a,"/\\"*b,"."*a,"|",sep="")
print("*","="*(4*s),"*",sep="")
#bottom
a=2*s-1
b=1
while a>0:
    print(" "*a,"/"*b,"**","\\"*b,sep="")
    a=a-1
    b=b+1
